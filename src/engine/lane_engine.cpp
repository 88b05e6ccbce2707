#include "engine/cubic_model.hpp"
#include "engine/field_engine.hpp"
#include "parcurve/field/lane_field.hpp"

namespace parcurve::detail {
namespace {

/// Measured: from here on, a shared inversion costs less than projective coordinates do.
constexpr std::size_t affine_from = 128;

/// Takes the first storage size that holds the prime. The kernels always work on just the limbs it needs.
template <std::size_t Bits, std::size_t... Wider>
std::unique_ptr<const Engine> make_narrowest(const CurveParameters& curve, Backend backend) {
  if (curve.field_bits() <= Bits) {
    using F = LaneField<Bits>;
    return std::make_unique<FieldEngine<F, CubicModel<F>>>(F(curve.modulus, backend), curve, affine_from);
  }
  if constexpr (sizeof...(Wider) > 0) return make_narrowest<Wider...>(curve, backend);
  return nullptr;
}

}  // namespace

std::unique_ptr<const Engine> make_lane_engine(const CurveParameters& curve, Backend backend) {
  return make_narrowest<260, 405, 579>(curve, backend);
}

}  // namespace parcurve::detail
