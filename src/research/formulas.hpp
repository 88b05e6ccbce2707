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

/// The critical path, in doublings, of a strategy on seeded random scalars with the binary method, counted by
/// a CountingGroup with an addition as two doublings.
double counted_critical_path(std::string_view strategy, std::size_t bits, std::size_t requests,
                             std::size_t threads);

}  // namespace parcurve::detail
