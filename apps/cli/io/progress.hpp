#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace parcurve::cli {

/// A line on a terminal's standard error, from the first second of a run until its end.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void advance(std::size_t count) {
    done_ += count;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (!enabled_ || seconds < 1) return;
    std::fprintf(stderr, "\r%zu done, %.0f a second\033[K", done_, static_cast<double>(done_) / seconds);
    shown_ = true;
  }

  std::size_t done() const { return done_; }

  /// Call it before writing anything that may go to the same terminal.
  void erase() {
    if (shown_) std::fputs("\r\033[K", stderr);
    shown_ = false;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool enabled_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
  std::size_t done_ = 0;
};

}  // namespace parcurve::cli
