#pragma once

#include <optional>
#include <string>

#include "parcurve/support/team.hpp"
#include "parcurve/threads.hpp"

/// How many threads a batch gets, and the pool that they come from.
namespace parcurve::detail {

/// The CPUs that control groups allow, rounded up, or nothing if they set no limit. `membership` is a file
/// like /proc/self/cgroup, and `root` the folder where the groups are mounted.
std::optional<std::size_t> cpu_quota(const std::string& membership, const std::string& root);

/// Whether OMP_NUM_THREADS is set to something.
bool thread_count_is_given();

struct Threads {
  std::size_t count = 1;
  /// Whether the pool may choose the helpers' CPUs. Some sandboxes kill a process that tries, and their users
  /// avoid that by giving a count.
  bool placed = false;
  /// Whether the count is the library's choice, for work so short that a thread which waits for its CPU costs
  /// more than it gives.
  bool brief = false;
};

/// The threads that were asked for. If none were, those available, but no more than the work is `worth`.
Threads threads_for(std::size_t asked, std::size_t worth);

/// How many threads had to wait for a CPU in a recent brief call of this thread's. The next such calls do
/// without as many, for twice as long as that one took, or up to 32 times if it keeps happening.
std::size_t threads_held_up();

/// As run_on_threads.
void run_on(Threads threads, const std::function<void()>& work);

}  // namespace parcurve::detail
