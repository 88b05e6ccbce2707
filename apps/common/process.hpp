#pragma once

#include <atomic>
#include <cstddef>
#include <string>

/// Keeps the exit statuses to their meanings, whatever the system denies the process.
namespace parcurve::cli {

/// While it lives, a library that gives up exits with ExitStatus::unusable: libgomp would exit with 1, and
/// GMP abort. From then on, a closed pipe is a failed write like any other, and no file takes the place of a
/// closed standard stream. A crash then writes no core file.
class ProcessGuard {
 public:
  ProcessGuard();
  ProcessGuard(const ProcessGuard&) = delete;
  ProcessGuard& operator=(const ProcessGuard&) = delete;
  ~ProcessGuard() { *active_ = false; }

 private:
  /// The exit handler owns it.
  std::atomic<bool>* active_ = new std::atomic<bool>(true);
};

/// ProcessGuard's limit on core files does not bind a crash reporter that the kernel pipes them to. This
/// does. It also keeps other processes from reading this one's memory, which MPI's ranks need to do.
void make_undumpable();

/// From now on, a signal that asks the process to end first removes this file. It serves one path.
void remove_if_terminated(const std::string& path);

/// The threads that were asked for, where 0 is the default. If they cannot all start, it warns
/// and gives fewer.
std::size_t usable_threads(std::size_t asked);

}  // namespace parcurve::cli
