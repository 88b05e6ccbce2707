#pragma once

#include <string_view>
#include <vector>

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

inline constexpr std::size_t max_curve_file_bytes = std::size_t{4} << 20;

/// Reads a curve from std-curves JSON: the file's only curve, or the one named. It checks the file's shape
/// and nothing of the mathematics. Throws std::invalid_argument.
CurveParameters parse_curve(std::string_view json, std::string_view name = {});

/// The same without the limits, which take a second pass. Every program parses all the built-in files as it
/// starts.
CurveParameters parse_builtin_curve(std::string_view json);

/// These throw std::invalid_argument with the cause. The first checks the field and that the curve is not
/// singular; the second, after it, that G is on the curve and n G is infinite.
void check_equation(const CurveParameters& curve);
void check_generator(const CurveParameters& curve);

/// The text of each file in curves/. The build generates its definition.
std::vector<std::string_view> builtin_curve_files();

}  // namespace parcurve::detail
