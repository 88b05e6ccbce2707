#include "engine/cubic_model.hpp"
#include "engine/field_engine.hpp"
#include "parcurve/field/fixed_field.hpp"

namespace parcurve::detail {
namespace {

/// Measured: from here on, a shared inversion costs less than projective coordinates do.
constexpr std::size_t affine_from = 64;

/// Takes the first width that holds the prime.
template <std::size_t Bits, std::size_t... Wider>
std::unique_ptr<const Engine> make_narrowest(const CurveParameters& curve) {
  if constexpr (sizeof...(Wider) > 0) {
    if (curve.field_bits() > Bits) return make_narrowest<Wider...>(curve);
  }
  using F = FixedField<Bits>;
  return std::make_unique<FieldEngine<F, CubicModel<F>>>(F(curve.modulus), curve, affine_from);
}

}  // namespace

std::unique_ptr<const Engine> make_word_engine(const CurveParameters& curve) {
  return make_narrowest<192, 256, 384, 512, 576>(curve);
}

}  // namespace parcurve::detail
