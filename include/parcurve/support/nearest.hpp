#pragma once

#include <numeric>
#include <vector>

#include "parcurve/support/text.hpp"

namespace parcurve::support {

inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// The name that a misspelt one most likely stands for, whatever its letter case.
inline std::string nearest(std::string_view wanted, const std::vector<std::string>& names) {
  const std::string lower = lower_case(printable(wanted));
  std::pair<std::size_t, std::string> best{SIZE_MAX, ""};
  for (const std::string& name : names) best = std::min(best, {edit_distance(lower, lower_case(name)), name});
  return best.second;
}

}  // namespace parcurve::support
