#include "support/threads.hpp"

#include <sched.h>

#include <fstream>

#include <omp.h>
#include "parcurve/support/words.hpp"

namespace parcurve::detail {
namespace {

/// Where there is no limit, version 2 says "max" and version 1 says -1.
std::optional<std::size_t> quota_in(const std::string& folder, bool version_2) {
  long quota = 0;
  long period = 0;
  if (version_2) {
    std::ifstream(folder + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(divide_up(quota, period)) : std::nullopt;
}

/// OpenMP's default follows the mask only as it was when the process began. Where OpenMP binds threads, the
/// caller's mask is just its own place.
std::size_t cpus_in_mask() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof(mask), &mask) != 0 || omp_get_proc_bind() != omp_proc_bind_false)
    return omp_get_num_procs();
  return CPU_COUNT(&mask);
}

}  // namespace

std::optional<std::size_t> cpu_quota(const std::string& membership, const std::string& root) {
  std::optional<std::size_t> least;
  std::ifstream lines(membership);
  for (std::string id, controllers, group;
       getline(lines, id, ':') && getline(lines, controllers, ':') && getline(lines, group);) {
    const bool version_2 = controllers.empty();
    if (!version_2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    // Every ancestor's limit applies. A container may see only the top folder, which is then its own.
    for (group = "//" + group; !group.empty(); group.erase(group.rfind('/'))) {
      const auto quota = quota_in((version_2 ? root : root + "/cpu") + group, version_2);
      if (quota && (!least || *quota < *least)) least = quota;
    }
  }
  return least;
}

bool thread_count_is_given() {
  static const bool given = [] {
    const char* count = std::getenv("OMP_NUM_THREADS");
    return count != nullptr && *count != 0;
  }();
  return given;
}

Threads threads_for(std::size_t asked, std::size_t worth) {
  const bool given = asked != 0 || thread_count_is_given();
  if (asked == 1 || (!given && worth <= 1)) return {};
  const std::size_t available = available_threads(asked);
  // Each thread's share then takes a few milliseconds at most, which is one of the system's time slices.
  const bool brief = !given && worth <= 16 * available;
  const std::size_t count = std::min(available - std::min(brief ? threads_held_up() : 0, available - 1),
                                     given ? max_threads : worth);
  // A caller's OpenMP region has the CPUs busy already, unless the caller has allowed nested regions.
  if (omp_get_active_level() >= omp_get_max_active_levels()) return {};
  return {std::min(count, static_cast<std::size_t>(omp_get_thread_limit())), !given, brief};
}

}  // namespace parcurve::detail

std::size_t parcurve::available_threads(std::size_t asked) {
  using namespace detail;
  if (asked != 0 || thread_count_is_given()) return thread_count(asked);
  static const std::size_t quota = cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup").value_or(max_threads);
  // The mask comes first, since LLVM's OpenMP resets it when a thread first asks for the count.
  const std::size_t cpus = cpus_in_mask();
  return std::min({thread_count(0), cpus, quota});
}

void parcurve::run_on_threads(std::size_t asked, const std::function<void()>& work) {
  detail::run_on(detail::threads_for(asked, max_threads), work);
}
