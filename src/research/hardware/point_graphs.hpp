#pragma once

#include "parcurve/curve/parameters.hpp"
#include "parcurve/executor/schedule.hpp"

namespace parcurve::detail::hardware {

/// All that a multiplication does with points, traced from the library's Group. A point is `size` values, and
/// a test is a value that is zero for yes.
struct PointGraphs {
  std::size_t size;
  /// The formulas, which the scheduler has put in levels.
  Schedule twice, add, mixed_add;
  /// From a formula's p + q, 2 p, p and q, the sum that is right for equal and infinite points too.
  FormulaGraph correct_sum;
  FormulaGraph infinity, negate;
  /// From x and y: the point, and then the test that it is on the curve.
  FormulaGraph lift;
  FormulaGraph denominator;
  /// From a point and the inverse of its denominator: x, y, and the test that it is infinity.
  FormulaGraph to_affine;
};

/// Throws std::invalid_argument if the curve cannot have these coordinates.
PointGraphs trace_points(const CurveParameters& curve, std::string_view coordinates, std::size_t multipliers);

}  // namespace parcurve::detail::hardware
