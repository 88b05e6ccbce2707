#pragma once

#include <cmath>

#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// The thesis's Algorithm 2: each thread takes one partition of every scalar. A higher partition needs more
/// doublings afterwards, so it is shorter, and all threads finish together.
struct Split {
  /// What one bit costs the algorithm, in doublings. The thesis assumes 2.
  double bit_cost = 2;

  /// Where each partition begins, and then the width.
  std::vector<std::size_t> cuts(std::size_t width, std::size_t partitions) const {
    // Equal finishing times make the lengths a geometric series.
    if (!(bit_cost > 1)) throw std::invalid_argument("a bit costs more than one doubling");
    const auto share = [&](std::size_t count) {
      return 1 - std::pow(1 - 1 / bit_cost, static_cast<double>(count));
    };
    std::vector<std::size_t> positions(partitions + 1);
    for (std::size_t i = 0; i <= partitions; ++i) {
      positions[i] =
          static_cast<std::size_t>(std::lround(static_cast<double>(width) * share(i) / share(partitions)));
    }
    return positions;
  }

  template <class J>
  typename J::Products operator()(const J& job) const {
    return detail::sum_of_parts(
        job, [&](std::size_t request) { return cuts(job.scalars[request].width(), job.threads); },
        [&](std::size_t request, std::size_t thread, const detail::Cuts& at) {
          return detail::postcomputed_part(job, request, at, thread);
        });
  }
};

}  // namespace parcurve
