#pragma once

#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

/// Fewer products are faster one by one than in a sum.
inline constexpr std::size_t joint_from = 24;

/// A secret random point for an engine's sums, or nothing if it would not repay its making.
std::optional<PointBlock> blind_for(const Target& target, std::size_t requests);

}  // namespace parcurve::detail
