#pragma once

#include <chrono>

namespace parcurve::bench {

/// How busy other processes, and a virtual machine's host, keep the CPUs. The load average would not do: it
/// counts the benchmark itself, and the build just before it.
class OtherLoad {
 public:
  /// In cores, over the latest span that is long enough for the system's coarse counters. The first call may
  /// wait for one.
  double cores();

 private:
  using Clock = std::chrono::steady_clock;
  static double others_seconds();

  Clock::time_point since_ = Clock::now();
  double seconds_ = others_seconds();
  /// Negative until a span has passed.
  double cores_ = -1;
};

}  // namespace parcurve::bench
