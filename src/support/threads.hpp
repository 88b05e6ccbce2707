#pragma once

#include <functional>
#include <optional>
#include <string>

#include "parcurve/executor/team.hpp"

/// How many threads a batch gets, and which.
namespace parcurve::detail {

/// The CPUs that control groups allow, rounded up, or nothing if they set no limit. `membership` is a file
/// like /proc/self/cgroup, and `root` the folder where the groups are mounted.
std::optional<std::size_t> cpu_quota(const std::string& membership, const std::string& root);

/// Whether OMP_NUM_THREADS is set.
bool thread_count_is_given();

/// As thread_count, but 0 means one for each CPU that the affinity mask and the quota allow, unless
/// OMP_NUM_THREADS is set.
std::size_t available_threads(std::size_t asked);

struct Team {
  std::size_t threads = 1;
  /// The threads are helpers (support/helpers.hpp), and not OpenMP's.
  bool of_helpers = false;
};

/// The threads asked for. If none were, those available, but no more than the work is `worth`.
Team team_for(std::size_t asked, std::size_t worth);

/// Calls `work` on the team's threads, of which only the caller's is sure to come.
void run_on(Team team, const std::function<void()>& work);

}  // namespace parcurve::detail
