#pragma once

#include <string_view>
#include <vector>

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// Reads one curve in the std-curves JSON format.
CurveParameters parse_curve(std::string_view json);

/// The text of each file in curves/. The build generates its definition.
std::vector<std::string_view> builtin_curve_files();

}  // namespace parcurve::detail
