// The threads of the compiled library. OpenMP's threads busy-wait at the end of a parallel region, so if
// another process holds one thread's CPU, they all wait. Here the caller works too, never waits for a helper
// that has not begun, and gives its own CPU to one that falls behind.
#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <utility>
#include <vector>

#include <dlfcn.h>
#include <csignal>
#include <ctime>
#include "parcurve/executor/team.hpp"
#include "support/threads.hpp"

namespace parcurve::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Polls without sleeping, since a CPU that sleeps is given to another process for a whole time slice.
bool comes_within(Clock::duration time, const auto& condition) {
  for (const auto end = Clock::now() + time; !condition(); sched_yield()) {
    if (Clock::now() >= end) return false;
  }
  return true;
}

/// A helper may still be running when the program unloads a plugin that holds this library.
void keep_this_code_loaded() {
  Dl_info module{};
  [[maybe_unused]] static const bool kept =
      dladdr(reinterpret_cast<void*>(keep_this_code_loaded), &module) != 0 &&
      dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) != nullptr;
}

/// A thread that serves one caller. It stays for a moment after each call, since starting another takes
/// longer than a small batch does, and then ends by itself.
class Helper {
 public:
  Helper(const std::function<void()>& work, const cpu_set_t& cpus) : work_(&work), cpus_(cpus) {}

  /// Gives null if the system refuses a thread. Unless `place` is set, the thread inherits the caller's CPUs.
  static std::shared_ptr<Helper> start(const std::function<void()>& work, const cpu_set_t& cpus, bool place) {
    auto helper = std::make_shared<Helper>(work, cpus);
    helper->self_ = helper;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (place) pthread_attr_setaffinity_np(&attributes, sizeof cpus, &cpus);
    keep_this_code_loaded();
    // The helper outlives the call, so it must not take the signals that the program waits for afterwards.
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF})
      sigdelset(&blocked, own);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(&helper->thread_, &attributes, serve, helper.get()) == 0;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    pthread_attr_destroy(&attributes);
    if (started) return helper;
    helper->self_.reset();
    // A sandbox may refuse the placement alone.
    return place ? start(work, cpus, false) : nullptr;
  }

  /// False if the thread has ended. It also ends if it runs on other CPUs than these.
  bool ask(const std::function<void()>& work, const cpu_set_t& cpus) {
    const std::lock_guard lock(guard_);
    const bool usable = state_ != ended && CPU_EQUAL(&cpus, &cpus_);
    work_ = &work;
    state_ = usable ? asked : ended;
    changed_.notify_all();
    return usable;
  }

  /// Returns once the helper is done with the work, or can no longer begin it. Past `due`, a helper that may
  /// be placed is taken to be waiting for its CPU, and is moved to the caller's. Gives whether it had begun.
  bool release(Clock::time_point due, bool placed) {
    if (State expected = asked; state_.compare_exchange_strong(expected, waiting)) return false;
    const auto is_done = [&] { return state_ != working; };
    while (!is_done() && Clock::now() < due) continue;
    if (is_done()) return true;
    // A thread ends only under the lock. Placing one that has ended would move the caller.
    if (const std::lock_guard lock(guard_); placed && !is_done()) {
      CPU_ZERO(&cpus_);
      CPU_SET(sched_getcpu(), &cpus_);
      pthread_setaffinity_np(thread_, sizeof cpus_, &cpus_);
    }
    if (comes_within(2ms, is_done)) return true;
    std::unique_lock lock(guard_);
    changed_.wait(lock, is_done);
    return true;
  }

 private:
  enum State { waiting, asked, working, ended };

  static void* serve(void* argument) {
    const std::shared_ptr<Helper> helper = std::move(static_cast<Helper*>(argument)->self_);
    while (helper->await_work()) {
      (*helper->work_)();
      helper->state_ = waiting;
      const std::lock_guard lock(helper->guard_);
      helper->changed_.notify_all();
    }
    return nullptr;
  }

  bool await_work() {
    const auto has_news = [&] { return state_ != waiting; };
    for (State seen = asked; !state_.compare_exchange_strong(seen, working); seen = asked) {
      if (seen == ended) return false;
      if (comes_within(1ms, has_news)) continue;
      std::unique_lock lock(guard_);
      if (!changed_.wait_for(lock, 50ms, has_news)) state_ = ended;
    }
    return true;
  }

  const std::function<void()>* work_;
  cpu_set_t cpus_;
  /// Keeps the helper alive until its thread has started.
  std::shared_ptr<Helper> self_;
  pthread_t thread_{};
  std::atomic<State> state_ = asked;
  std::mutex guard_;
  std::condition_variable changed_;
};

using Helpers = std::vector<std::shared_ptr<Helper>>;

/// The helpers of the calling thread's last call. Callers share none, so no call waits for another's.
Helpers* kept_helpers() {
  // A destructor of the caller's may use the library after this thread's variables are destroyed.
  thread_local bool destroyed = false;
  thread_local struct Kept {
    ~Kept() { destroyed = true; }
    Helpers helpers;
    pid_t process = 0;
  } kept;
  if (destroyed) return nullptr;
  // A forked child has none of its parent's threads.
  if (const pid_t process = getpid(); std::exchange(kept.process, process) != process) kept.helpers.clear();
  return &kept.helpers;
}

/// The caller's CPUs. Where OpenMP has bound the caller to one place, they are those of all its places.
cpu_set_t usable_cpus() {
  cpu_set_t cpus{};
  sched_getaffinity(0, sizeof cpus, &cpus);
  for (int place = 0; omp_get_proc_bind() != omp_proc_bind_false && place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int cpu : members) CPU_SET(cpu, &cpus);
  }
  return cpus;
}

/// What threads_held_up gives, and until when.
struct HoldUp {
  std::size_t threads = 0;
  Clock::time_point until;
  /// For how many times a call's length the next one will last. One chance delay should cost little.
  int calls = 2;
};
thread_local HoldUp hold_up;

Clock::duration own_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::size_t threads_held_up() { return Clock::now() < hold_up.until ? hold_up.threads : 0; }

void run_on(Threads threads, const std::function<void()>& work) {
  if (threads.count <= 1) return work();
  const auto began = Clock::now();
  // Reading that clock is a system call, which only a brief call has use for.
  const auto cpu_time = [&] { return threads.brief ? own_cpu_time() : Clock::duration(); };
  const auto cpu_time_before = cpu_time();
  FirstFailure failure;
  const std::function<void()> guarded = [&] { failure.guard(work); };
  const bool placed = threads.placed || omp_get_proc_bind() != omp_proc_bind_false;
  cpu_set_t cpus = usable_cpus();
  // Left to itself, Linux often queues a new thread behind its parent.
  if (placed && CPU_COUNT(&cpus) > 1) CPU_CLR(sched_getcpu(), &cpus);

  // The helpers leave their store for the call, so that a call inside `work` gets others.
  Helpers* const kept = kept_helpers();
  Helpers helpers = kept != nullptr ? std::move(*kept) : Helpers();
  helpers.resize(std::max(helpers.size(), threads.count - 1));
  // A new thread starts with a copy of this one's registers, which the dynamic linker saves to its stack.
  as_worker([] {}, 0);
  std::size_t engaged = 0;
  failure.guard([&] {
    for (; engaged < threads.count - 1; ++engaged) {
      std::shared_ptr<Helper>& helper = helpers[engaged];
      if (!helper || !helper->ask(guarded, cpus)) helper = Helper::start(guarded, cpus, placed);
      if (!helper) break;
    }
    work();
  });
  const auto now = Clock::now();
  const auto due = now + std::min<Clock::duration>((now - began) / 4, 500us);
  // Waking takes a tenth of a millisecond, and shares end unevenly, so only a longer delay tells of other
  // work.
  const auto worked = cpu_time() - cpu_time_before;
  const auto is_long = [&](Clock::duration delay) {
    return delay > std::max<Clock::duration>(worked / 2, 500us);
  };
  std::size_t held_up = is_long(now - began - worked) ? 1 : 0;
  for (std::size_t i = 0; i < engaged; ++i) {
    const auto asked = Clock::now();
    const bool had_begun = helpers[i]->release(due, placed);
    held_up += is_long(Clock::now() - (had_begun ? asked : began)) ? 1 : 0;
  }
  if (threads.brief && held_up != 0) {
    const auto length = std::min<Clock::duration>(Clock::now() - began, 10ms);
    hold_up = {threads_held_up() + held_up, now + hold_up.calls * length, std::min(4 * hold_up.calls, 32)};
  } else if (threads.brief) {
    hold_up.calls = std::max(hold_up.calls / 2, 2);
  }
  if (kept != nullptr) *kept = std::move(helpers);
  failure.rethrow();
}

}  // namespace parcurve::detail
