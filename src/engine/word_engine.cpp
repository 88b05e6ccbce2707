#include "engine/prime_engine.hpp"
#include "parcurve/field/fixed_field.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_word_engine(const CurveParameters& curve, Backend backend) {
  if (auto special = make_special_engine(curve, backend)) return special;
  // Measured: from here on, a shared inversion costs less than projective coordinates do.
  constexpr std::size_t affine_from = 64;
#ifdef PARCURVE_LOOPED_KERNELS
  return make_prime_engine<FixedField, 576, 8192>(curve, affine_from, backend);
#else
  return make_prime_engine<FixedField, 256, 576, 8192>(curve, affine_from, backend);
#endif
}

}  // namespace parcurve::detail
