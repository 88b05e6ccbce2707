#include "engine/prime_engine.hpp"
#include "parcurve/field/lane_field.hpp"

namespace parcurve::detail {

std::unique_ptr<const Engine> make_lane_engine(const CurveParameters& curve, Backend backend) {
  // Measured: from here on, a shared inversion costs less than projective coordinates do.
  constexpr std::size_t affine_from = 128;
  return make_prime_engine<LaneField, 256, 575>(curve, affine_from, backend);
}

}  // namespace parcurve::detail
