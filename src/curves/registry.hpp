#pragma once

#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// Made once, so that every user of one shares its engines.
const std::vector<Curve>& builtin_curves();

}  // namespace parcurve::detail
