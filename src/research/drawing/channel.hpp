#pragma once

#include <vector>

namespace parcurve::research::drawing {

/// Where one value enters and leaves the space between two rows. No x is used by two values there.
struct Passage {
  int entry = 0;
  std::vector<int> exits;
};

/// A track for each passage, counted from the top, so that none overlap and few lines cross. One that goes
/// straight down needs none, and gets -1.
std::vector<int> tracks_for(const std::vector<Passage>& passages);

}  // namespace parcurve::research::drawing
