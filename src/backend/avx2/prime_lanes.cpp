#include "backend/avx2/engines.hpp"
#include "backend/avx2/ladder.hpp"
#include "engine/prime_engine.hpp"
#include "parcurve/field/lane_field.hpp"

namespace parcurve::detail::avx2 {

std::unique_ptr<const Engine> make_prime_lane_engine(const CurveParameters& curve) {
  static_assert(LaneField<256>::lanes == engine_lanes);
  // Measured: from here on, a shared inversion costs less than projective coordinates do.
  constexpr std::size_t affine_from = 72;
  if (curve.field_bits() <= 256 && is_x_only(curve)) {
    using F = LaneField<256>;
    const F f(curve.modulus, Backend::avx2);
    return std::make_unique<XEngine<F>>(f, curve, affine_from, TablesWithY<F>::make,
                                        ladder_steps_for(f, form_of<MontgomeryForm>(curve)));
  }
  return make_prime_engine<LaneField, 256, 575>(curve, affine_from, Backend::avx2);
}

}  // namespace parcurve::detail::avx2
