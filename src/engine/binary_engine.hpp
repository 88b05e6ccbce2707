#pragma once

#include "engine/field_engine.hpp"
#include "engine/model/binary_model.hpp"

namespace parcurve::detail {

template <class F>
std::unique_ptr<const Engine> make_binary_engine(const CurveParameters& curve, std::size_t affine_from,
                                                 Backend backend) {
  return std::make_unique<FieldEngine<F, BinaryModel<F>>>(F(curve.modulus, backend), curve, affine_from);
}

}  // namespace parcurve::detail
