#include "engine/prime_engine.hpp"
#include "parcurve/field/words/special_primes.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_special_engine([[maybe_unused]] const CurveParameters& curve,
                                                  [[maybe_unused]] Backend backend) {
#ifdef __x86_64__
  using Wrapping = WordField<256, mulx::WrappingPrime>;
  using Sparse = WordField<256, mulx::SparsePrime>;
  constexpr std::size_t never_affine = -1;
  if (backend == Backend::portable) return nullptr;
  if (mulx::WrappingPrime::suits(curve.modulus))
    return make_engine_on(Wrapping(curve.modulus), curve, never_affine);
  if (mulx::SparsePrime::suits(curve.modulus) && !curve.rfc7748)
    return std::make_unique<FieldEngine<Sparse, PrimeModel<Sparse>>>(Sparse(curve.modulus), curve,
                                                                     never_affine);
#endif
  return nullptr;
}

}  // namespace parcurve::detail
