#pragma once

#include "research/hardware/design.hpp"
#include "research/hardware/point_graphs.hpp"

namespace parcurve::detail::hardware {

/// The whole k P: checking the point, the algorithm's loop, the inversion, and the affine answer.
Design write_microprogram(const CurveParameters& curve, const Choices& choices, const PointGraphs& points);

}  // namespace parcurve::detail::hardware
