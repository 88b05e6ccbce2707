#pragma once

#include <optional>

#include "research/hardware/block.hpp"

namespace parcurve::detail::hardware {

/// The steps of one cycle. A multiplier can start beside a collection, since only that leaves the read ports
/// free.
struct Slot {
  /// An operation, or a product that is collected from the multiplier `source`.
  std::optional<std::size_t> writes;
  std::size_t source = 0;
  /// A product that begins on the multiplier `start`.
  std::optional<std::size_t> begins;
  std::size_t start = 0;
};

/// A slot for each cycle, up to the last step that a result, a check or a store needs. Products go to free
/// multipliers in the order of the scheduler's levels, and sums fill the cycles between.
std::vector<Slot> timetable(const Block& block, std::size_t multipliers, std::size_t multiplier_delay);

/// The same steps in the order in which they begin, for a design that waits at run time. Each slot only
/// writes.
std::vector<Slot> without_timing(const std::vector<Slot>& slots);

}  // namespace parcurve::detail::hardware
