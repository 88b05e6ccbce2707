#pragma once

#include "engine/encoding/codec.hpp"
#include "engine/field_engine.hpp"
#include "engine/model/prime_model.hpp"
#include "engine/x_engine.hpp"

namespace parcurve::detail {

template <class F>
std::unique_ptr<const Engine> make_engine_on(const F& f, const CurveParameters& curve,
                                             std::size_t affine_from) {
  if (is_x_only(curve)) return std::make_unique<XEngine<F>>(f, curve);
  return std::make_unique<FieldEngine<F, PrimeModel<F>>>(f, curve, affine_from);
}

/// The engine on the first of these field sizes that holds the curve's prime; null if none does.
template <template <std::size_t> class AnyField, std::size_t Bits, std::size_t... Wider>
std::unique_ptr<const Engine> make_prime_engine(const CurveParameters& curve, std::size_t affine_from,
                                                auto... arguments) {
  if (curve.field_bits() <= Bits)
    return make_engine_on(AnyField<Bits>(curve.modulus, arguments...), curve, affine_from);
  if constexpr (sizeof...(Wider) > 0)
    return make_prime_engine<AnyField, Wider...>(curve, affine_from, arguments...);
  return nullptr;
}

}  // namespace parcurve::detail
