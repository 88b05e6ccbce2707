#pragma once

#include <string_view>
#include <vector>

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

const std::vector<CurveParameters>& builtin_curves();

/// Throws std::invalid_argument, suggesting the nearest name.
const CurveParameters& builtin_curve(std::string_view name);

}  // namespace parcurve::detail
