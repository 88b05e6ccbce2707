#pragma once

#include <nanobind/nanobind.h>

#include <chrono>

#include "parcurve/curve.hpp"

/// How the library runs under Python: without the GIL, in slices between which signals are heard, and never
/// across a fork. The slices run on the caller's thread, since a worker thread would outlive an interrupted
/// call.
namespace parcurve::python {

namespace nb = nanobind;
using Clock = std::chrono::steady_clock;

/// The GIL is released while it lives, so no Python object may be touched.
class Unlocked {
 public:
  Unlocked() { release(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { retake(); }

  /// Now and then, runs Python's signal handlers, and throws what they raise. No lock may be held.
  void poll();

 private:
  void release();
  void retake();

  PyThreadState* state_ = nullptr;
  Clock::time_point released_;
};

/// Makes a fork, and the interpreter's end, wait for every Unlocked to end or poll. A child would otherwise
/// inherit locks that no thread of its own will release.
void guard_forks_and_exit();

/// What the size of a slice depends on.
struct Pace {
  Pace(const Curve& curve, const Options& options = {})  // NOLINT(google-explicit-constructor)
      : field_size(curve.field_size()), is_on_gpu(options.backend == Backend::gpu) {}

  std::size_t field_size;
  bool is_on_gpu;
};

/// Sizes slices of work to a fifth of a second: long enough to lose no speed, and short enough for Ctrl-C.
/// A GPU takes as long over a few items as over enough to fill it, so there they are never fewer.
class Pacer {
 public:
  /// The first slice is `head_start` times the usual.
  explicit Pacer(Pace pace, std::size_t head_start = 1);

  std::size_t size() const { return size_; }
  /// Times work on size() items.
  template <class Work>
  void run(const Work& work) {
    const Clock::time_point start = Clock::now();
    work();
    adjust(Clock::now() - start);
  }

 private:
  void adjust(std::chrono::duration<double> taken);

  std::size_t size_;
  std::size_t least_;
  /// Cheap items may be followed by dear ones.
  std::size_t most_;
};

/// Calls work(first, size) on slices of [0, count), without the GIL. There is at least one, so that an empty
/// batch meets the same checks. `fitting(first)` is the most items that a slice from there may have.
void in_slices(Pace pace, std::size_t count,
               const std::function<void(std::size_t first, std::size_t size)>& work,
               const std::function<std::size_t(std::size_t first)>& fitting = {}, std::size_t head_start = 1);

/// Gives work(), run without the GIL.
template <class Work>
auto unlocked(const Work& work) {
  const Unlocked gil;
  return work();
}

}  // namespace parcurve::python
