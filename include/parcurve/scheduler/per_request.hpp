#pragma once

#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// The thesis's Algorithm 6: each thread takes whole requests.
struct PerRequest {
  template <class J>
  typename J::Products operator()(const J& job) const {
    typename J::Products products(job.size());
    job.in_parallel(job.size(), [&](std::size_t i) { products[i] = job.multiply(i); });
    return products;
  }
};

}  // namespace parcurve
