#pragma once

#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// One request after another on the calling thread.
struct Sequential {
  template <class J>
  typename J::Products operator()(const J& job) const {
    typename J::Products products(job.size());
    for (std::size_t i = 0; i < job.size(); ++i) products[i] = job.multiply(i);
    return products;
  }
};

}  // namespace parcurve
