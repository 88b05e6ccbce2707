#pragma once

#include "parcurve/scalar/parallel_right_to_left.hpp"
#include "parcurve/scheduler/job.hpp"

namespace parcurve {

/// The thesis's Algorithm 5: threads work in pairs, a doubler feeding an adder through a bounded buffer, and
/// an odd one out is left idle. It is the right-to-left method, so it ignores the job's algorithm.
struct PipelineVartime {
  template <class J>
  typename J::Products operator()(const J& job) const {
    typename J::Products products(job.size());
    const std::size_t threads = std::min(job.threads, 2 * job.size());
    std::vector<detail::Relay<typename J::Point>> relays(threads / 2);
    detail::run_team(
        threads,
        [&](std::size_t member, std::size_t members) {
          const std::size_t pairs = std::max<std::size_t>(members / 2, 1);
          const std::size_t pair = member / 2;
          for (std::size_t i = pair; pair < pairs && i < job.size(); i += pairs) {
            if (member % 2 == 1) {
              products[i] = relays[pair].receive_sum_vartime(job.group);
              continue;
            }
            const auto digits = detail::binary_digits_vartime(job.scalars[i]);
            const typename J::Point p = job.group.from_affine(job.points[i]);
            if (members == 1) {
              products[i] = detail::sum_doublings_vartime(job.group, digits, p);
            } else {
              relays[pair].send_doublings_vartime(job.group, digits, p);
            }
          }
        },
        [&] {
          for (auto& relay : relays) relay.close();
        });
    return products;
  }
};

}  // namespace parcurve
