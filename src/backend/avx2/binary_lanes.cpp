#include "backend/avx2/engines.hpp"
#include "engine/binary_engine.hpp"
#include "parcurve/field/clmul_field.hpp"

namespace parcurve::detail::avx2 {
namespace {

template <std::size_t Bits>
std::unique_ptr<const Engine> make(const CurveParameters& curve, Backend backend) {
  return make_binary_engine<ClmulField<Bits, engine_lanes>>(curve, lanes_affine_from, backend);
}

}  // namespace

std::unique_ptr<const Engine> make_binary_lane_engine(const CurveParameters& curve, Backend backend) {
#ifndef PARCURVE_LOOPED_KERNELS
  if (curve.field_bits() <= 320) return make<320>(curve, backend);
#endif
  return curve.field_bits() <= 576 ? make<576>(curve, backend) : nullptr;
}

}  // namespace parcurve::detail::avx2
