#include "backend/avx2/engines.hpp"
#include "engine/prime_engine.hpp"
#include "parcurve/field/lane_field.hpp"

namespace parcurve::detail::avx2 {

std::unique_ptr<const Engine> make_prime_lane_engine(const CurveParameters& curve) {
  static_assert(LaneField<256>::lanes == engine_lanes);
  return make_prime_engine<LaneField, 256, 575>(curve, lanes_affine_from, Backend::avx2);
}

}  // namespace parcurve::detail::avx2
