#include "support/helpers.hpp"

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <chrono>
#include <vector>

#include "parcurve/executor/team.hpp"

namespace parcurve::detail {
namespace {

using Clock = std::chrono::steady_clock;

class Helper {
 public:
  Helper() = default;
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// `cpus` may be null. Both must outlive the thread.
  bool start(const std::function<void()>& work, const cpu_set_t* cpus) {
    work_ = &work;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (cpus != nullptr) pthread_attr_setaffinity_np(&attributes, sizeof(*cpus), cpus);
    const bool started = pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
    // A sandbox may refuse the placement alone.
    return started || (cpus != nullptr && start(work, nullptr));
  }

  /// Past `due`, it takes the helper to be waiting for its CPU, and moves it to this one.
  void finish(Clock::time_point due) {
    while (!done_ && Clock::now() < due) continue;
    if (const std::lock_guard lock(leaving_); !done_) {
      cpu_set_t here{};
      CPU_SET(sched_getcpu(), &here);
      pthread_setaffinity_np(thread_, sizeof(here), &here);
    }
    // A CPU that sleeps is given to another process, for a whole time slice.
    for (const auto end = Clock::now() + std::chrono::milliseconds(2); Clock::now() < end; sched_yield()) {
      if (pthread_tryjoin_np(thread_, nullptr) == 0) return;
    }
    pthread_join(thread_, nullptr);
  }

 private:
  static void* run(void* self) {
    Helper& helper = *static_cast<Helper*>(self);
    (*helper.work_)();
    const std::lock_guard lock(helper.leaving_);
    helper.done_ = true;
    return nullptr;
  }

  const std::function<void()>* work_ = nullptr;
  pthread_t thread_{};
  /// Setting the affinity of a thread that has ended would set the caller's.
  std::mutex leaving_;
  std::atomic<bool> done_ = false;
};

}  // namespace

void run_with_helpers(std::size_t threads, const std::function<void()>& work) {
  const auto began = Clock::now();
  FirstFailure failure;
  const std::function<void()> guarded = [&] { failure.guard(work); };
  // Left to itself, Linux often queues a new thread behind its parent.
  cpu_set_t others{};
  sched_getaffinity(0, sizeof(others), &others);
  CPU_CLR(sched_getcpu(), &others);
  std::vector<Helper> helpers(threads - 1);
  // A new thread starts with a copy of this one's registers, which the dynamic linker saves to its stack.
  as_worker([] {}, 0);
  std::size_t started = 0;
  while (started < helpers.size() &&
         helpers[started].start(guarded, CPU_COUNT(&others) != 0 ? &others : nullptr))
    ++started;
  guarded();
  const auto now = Clock::now();
  const auto due = now + std::min<Clock::duration>((now - began) / 4, std::chrono::microseconds(500));
  for (std::size_t i = 0; i < started; ++i) helpers[i].finish(due);
  failure.rethrow();
}

}  // namespace parcurve::detail
