#pragma once

#include "engine/column/formulas.hpp"

namespace parcurve::detail {

/// Moves points between a curve over GF(p) and the image that `weierstrass_form` gives, in constant time. An
/// Edwards curve must be complete, so that every point of the image has coordinates on it.
struct FormChange {
  explicit FormChange(const CurveParameters& curve);

  Conversion to_own_form;
  Conversion to_weierstrass;
};

}  // namespace parcurve::detail
