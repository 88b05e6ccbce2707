#pragma once

#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// The thesis's Algorithm 4: threads first double whole requests' points into the place of each partition,
/// then each takes one partition of every scalar.
struct Precompute {
  template <class J>
  typename J::Products operator()(const J& job) const {
    using Prepared = std::pair<detail::Cuts, typename J::Products>;
    const auto prepare = [&](std::size_t request) {
      Prepared prepared{detail::equal_cuts(job.scalars[request].width(), job.threads), {}};
      auto& [cuts, bases] = prepared;
      bases.push_back(job.group.from_affine(job.points[request]));
      for (std::size_t i = 1; i < job.threads && cuts[i] < cuts.back(); ++i) {
        auto base = bases.back();
        for (std::size_t bit = cuts[i - 1]; bit < cuts[i]; ++bit) base = job.group.twice(base);
        bases.push_back(std::move(base));
      }
      return prepared;
    };
    return detail::sum_of_parts(
        job, prepare, [&](std::size_t request, std::size_t i, const Prepared& prepared) {
          const auto& [cuts, bases] = prepared;
          if (i >= bases.size()) return job.group.infinity();
          return job.algorithm(job.group, job.scalars[request].slice(cuts[i], cuts[i + 1] - cuts[i]),
                               bases[i]);
        });
  }
};

}  // namespace parcurve
