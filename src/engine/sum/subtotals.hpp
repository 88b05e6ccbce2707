#pragma once

#include "engine/engine.hpp"

namespace parcurve::detail {

/// Adds up a block of subtotals, and gives a block of one.
inline PointBlock sum_of_subtotals(const Engine& engine, PointBlock all) {
  // Each round adds the second half to the first. A new block's points are infinite.
  while (all.size > 1) {
    PointBlock first(divide_up(all.size, 2), all.words);
    PointBlock second = first;
    first.copy(0, all, 0, first.size);
    second.copy(0, all, first.size, all.size - first.size);
    engine.add_subtotals(first, second);
    all = std::move(first);
  }
  return all;
}

}  // namespace parcurve::detail
