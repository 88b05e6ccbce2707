#pragma once

#include <cstddef>
#include <functional>

namespace parcurve::detail {

/// Calls `work` on this thread and on up to `threads - 1` helpers that live for this call, and throws the
/// first exception of any. A helper may come late or not at all, so `work` must take its pieces from a shared
/// counter.
///
/// An OpenMP team spins until its last member arrives, which takes milliseconds if another process holds that
/// member's CPU. Here, the caller gives its own CPU to a helper that falls behind.
void run_with_helpers(std::size_t threads, const std::function<void()>& work);

}  // namespace parcurve::detail
