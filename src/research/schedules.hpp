#pragma once

#include "parcurve/curve/parameters.hpp"
#include "parcurve/executor/schedule.hpp"

namespace parcurve::detail {

/// Coefficients with nothing special about them, so that a formula shows its general cost.
inline constexpr long general_a = 1009;
inline constexpr long general_b = 10007;

/// Throws std::invalid_argument, naming the coordinate systems that the form has, if it lacks this one.
Schedule schedule_on(const CurveParameters& curve, std::string_view coordinates, Operation operation,
                     std::size_t multipliers, Constants constants);
/// The same on a curve with the general coefficients.
Schedule schedule_named(std::string_view form, std::string_view coordinates, Operation operation,
                        std::size_t multipliers, Constants constants);

}  // namespace parcurve::detail
