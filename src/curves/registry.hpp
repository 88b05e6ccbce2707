#pragma once

#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// Made once, so that every user of one shares its engines.
const std::vector<Curve>& builtin_curves();
/// What edwards25519's alias gives. It is the same group, so it is not listed again.
const Curve& ed25519_curve();

}  // namespace parcurve::detail
