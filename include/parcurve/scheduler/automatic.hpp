#pragma once

#include "parcurve/scheduler/per_request.hpp"
#include "parcurve/scheduler/pipeline.hpp"
#include "parcurve/scheduler/split.hpp"

namespace parcurve {

/// Picks a strategy for a windowed algorithm. Whole requests do the least work, so they win unless there are
/// two threads for each. Then the doublings, which no strategy shortens, set the time: a pipeline hides all
/// the additions behind them, and for secret scalars a split of a lone request hides most.
struct Automatic {
  bool public_scalars = false;

  template <class J>
  typename J::Products operator()(const J& job) const {
    if (job.size() == 0 || 2 * job.size() > job.threads) return PerRequest{}(job);
    if (public_scalars) return PipelineVartime{}(job);
    if (job.size() > 1) return PerRequest{}(job);
    J pair = job;
    pair.threads = 2;
    return Split{windowed_bit_cost}(pair);
  }

 private:
  static constexpr double windowed_bit_cost = 1.4;
};

}  // namespace parcurve
