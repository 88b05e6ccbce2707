#include "common/process.hpp"

#include <gmp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include <omp.h>
#include "common/command.hpp"
#include "common/descriptors.hpp"
#include "parcurve/threads.hpp"

namespace parcurve::cli {
namespace {

void* or_exit(void* block) {
  if (block != nullptr) return block;
  write_waiting(STDERR_FILENO, as_bytes("parcurve: out of memory\n"));
  _exit(unusable);
}

/// How many of these threads, the caller's included, can run at once.
std::size_t count_startable(std::size_t wanted) {
  std::vector<std::thread> started;
  started.reserve(wanted);
  std::mutex gate;
  std::unique_lock closed(gate);
  try {
    while (started.size() + 1 < wanted) started.emplace_back([&] { const std::lock_guard passing(gate); });
  } catch (const std::system_error&) {
    // The count says so.
  }
  closed.unlock();
  for (std::thread& thread : started) thread.join();
  return started.size() + 1;
}

}  // namespace

ProcessGuard::ProcessGuard() {
  disable_closed_streams();
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  // A crash reporter that ignores the limit then gets none of the process's memory.
  std::ofstream("/proc/self/coredump_filter") << '0';
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions([](std::size_t size) { return or_exit(std::malloc(size)); },
                          [](void* block, std::size_t /*old_size*/, std::size_t size) {
                            return or_exit(std::realloc(block, size));
                          },
                          nullptr);
  on_exit(
      [](int /*status*/, void* flag) {
        if (*std::unique_ptr<std::atomic<bool>>(static_cast<std::atomic<bool>*>(flag))) _exit(unusable);
      },
      active_);
}

void make_undumpable() { prctl(PR_SET_DUMPABLE, 0); }

void remove_if_terminated(const std::string& path) {
  // A handler can be told nothing, so this is set once for the process, and never released.
  static const char* const doomed = strdup(path.c_str());
  const auto remove_and_end = [](int number) {
    unlink(doomed);
    std::signal(number, SIG_DFL);
    std::raise(number);
  };
  for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
    if (std::signal(number, remove_and_end) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

std::size_t usable_threads(std::size_t asked) {
  const std::size_t wanted = available_threads(asked);
  const std::size_t startable = count_startable(wanted);
  if (startable == wanted) return asked;
  // If it was memory that ran out, the work needs most of it.
  const std::size_t fewer = std::clamp<std::size_t>(startable / 16, 1, std::max(1, omp_get_num_procs()));
  warn("only " + std::to_string(startable) + " of " + std::to_string(wanted) + " threads can start; using " +
       std::to_string(fewer));
  return fewer;
}

}  // namespace parcurve::cli
