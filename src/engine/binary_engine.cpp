#include "engine/binary_model.hpp"
#include "engine/field_engine.hpp"
#include "parcurve/field/clmul_field.hpp"

namespace parcurve::detail {
namespace {

template <class F>
std::unique_ptr<const Engine> make(const CurveParameters& curve, Backend backend, std::size_t affine_from) {
  return std::make_unique<FieldEngine<F, BinaryModel<F>>>(F(curve.modulus, backend), curve, affine_from);
}

}  // namespace

std::unique_ptr<const Engine> make_binary_word_engine(const CurveParameters& curve, Backend backend) {
  return make<ClmulField<2048>>(curve, backend, 64);
}

std::unique_ptr<const Engine> make_binary_lane_engine(const CurveParameters& curve, Backend backend) {
#ifndef PARCURVE_LOOPED_KERNELS
  if (curve.field_bits() <= 256) return make<ClmulField<256, 8>>(curve, backend, 128);
  if (curve.field_bits() <= 320) return make<ClmulField<320, 8>>(curve, backend, 128);
#endif
  return curve.field_bits() <= 576 ? make<ClmulField<576, 8>>(curve, backend, 128) : nullptr;
}

}  // namespace parcurve::detail
