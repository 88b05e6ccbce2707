#pragma once

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/method.hpp"
#include "parcurve/scalar/scalar.hpp"

/// All that the rest of the library knows of the research parts, and only src/method.cpp does. A build
/// without them has src/left_out/research.cpp instead.
namespace parcurve::detail {

struct ChosenParts {
  /// Every part by name.
  Method method;
  /// How many threads the parts can keep busy, and whose kernels the field got.
  std::size_t threads;
  Backend kernels;
  /// Multiplies a validated block, on threads of its own, and wipes their stacks. Unless `addends` is null,
  /// each finite point P becomes k P plus the addend in its place.
  std::function<void(PointBlock& block, std::span<const Scalar> scalars, const PointBlock* addends)> multiply;
};

/// Throws std::invalid_argument, naming what would work, if no composition fits the method.
ChosenParts choose_parts(const CurveParameters& curve, const Options& options);

PartNames names_of_parts();

}  // namespace parcurve::detail
