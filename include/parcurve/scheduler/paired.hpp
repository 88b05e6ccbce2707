#pragma once

#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// The thesis's Algorithm 3: equal partitions, dealt in opposite orders for each two requests, so that the
/// thread with one request's costliest partition gets the other's cheapest.
struct Paired {
  template <class J>
  typename J::Products operator()(const J& job) const {
    return detail::sum_of_parts(
        job,
        [&](std::size_t request) { return detail::equal_cuts(job.scalars[request].width(), job.threads); },
        [&](std::size_t request, std::size_t thread, const detail::Cuts& cuts) {
          return detail::postcomputed_part(job, request, cuts,
                                           request % 2 == 0 ? thread : job.threads - 1 - thread);
        });
  }
};

}  // namespace parcurve
