#include "backend/words/special_primes.hpp"

#include "backend/avx2/engines.hpp"
#include "engine/encoding/codec.hpp"
#include "engine/prime_engine.hpp"

namespace parcurve::detail::avx2 {

std::unique_ptr<const Engine> make_special_prime_engine([[maybe_unused]] const CurveParameters& curve) {
#ifdef __x86_64__
  using Wrapping = WordField<256, WrappingPrime>;
  using Sparse = WordField<256, SparsePrime>;
  constexpr std::size_t never_affine = 0;
  if (WrappingPrime::suits(curve.modulus))
    return make_engine_on(Wrapping(curve.modulus), curve, never_affine);
  if (SparsePrime::suits(curve.modulus) && !is_x_only(curve))
    return std::make_unique<FieldEngine<Sparse, PrimeModel<Sparse>>>(Sparse(curve.modulus), curve,
                                                                     never_affine);
#endif
  return nullptr;
}

}  // namespace parcurve::detail::avx2
