#pragma once

#include <unistd.h>

#include <exception>
#include <mutex>
#include <thread>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/team.hpp"

/// OpenMP teams that survive exceptions and fork.
namespace parcurve::detail {

/// The process that loaded this code.
inline const pid_t original_process = getpid();

/// Runs work that may be on one of OpenMP's threads. Inside the compiled library, it then wipes this much of
/// the stack; the templates cannot know how much a user's own parts take.
template <class Work>
void as_worker(const Work& work, [[maybe_unused]] std::size_t stack_bytes) {
#ifdef PARCURVE_INSIDE_LIBRARY
  wiping_stack(work, stack_bytes);
#else
  work();
#endif
}

/// The library's own run-time groups say how much stack a multiplication takes.
template <class G>
std::size_t stack_of([[maybe_unused]] const G& group) {
#ifdef PARCURVE_INSIDE_LIBRARY
  if constexpr (requires { group.stack_bytes; }) return group.stack_bytes;
#endif
  return stack_needed(0);
}

/// Keeps the first exception thrown inside a parallel region, to be thrown again outside it.
class FirstFailure {
 public:
  /// Whether `work` finished.
  template <class Work>
  bool guard(const Work& work) noexcept {
    try {
      work();
      return true;
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      return false;
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::mutex mutex_;
  std::exception_ptr failure_;
};

/// Calls work(member, members) on each thread of an OpenMP team. The team may be smaller than asked: inside
/// a caller's parallel region it is usually the calling thread alone.
/// A member whose work throws calls `release`, so that others need not wait for it. Work on secrets wipes its
/// own stack.
template <class Work, class Release = void (*)()>
void run_team(std::size_t threads, const Work& work, Release release = [] {}) {
  if (threads <= 1) return work(std::size_t{0}, std::size_t{1});
  FirstFailure failure;
  const auto share = [&] { work(std::size_t(omp_get_thread_num()), std::size_t(omp_get_num_threads())); };
  const auto region = [&] {
#pragma omp parallel num_threads(static_cast<int>(threads))
    if (!failure.guard(share)) release();
  };
  // A new thread starts with a copy of this one's registers, which the dynamic linker saves to its stack.
  as_worker([] {}, 0);
  // After a fork, libgomp would wait for ever for the calling thread's pool. A new thread gets a new pool.
  if (getpid() == original_process || omp_in_parallel() != 0) {
    region();
  } else {
    std::thread(region).join();
  }
  failure.rethrow();
}

/// Runs one multiplication on the calling thread, while the rest of the team that the group's executor wants
/// waits for tasks. Inside a parallel region, the tasks go to that region's team.
template <class G, class Multiplication>
typename G::Point on_team(const G& group, const Multiplication& multiplication) {
  if (group.team_size() <= 1 || omp_in_parallel() != 0) return multiplication();
  typename G::Point product;
  run_team(group.team_size(), [&](std::size_t member, std::size_t /*members*/) {
    if (member == 0) as_worker([&] { product = multiplication(); }, stack_of(group));
  });
  return product;
}

}  // namespace parcurve::detail
