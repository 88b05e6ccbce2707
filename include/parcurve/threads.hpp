#pragma once

#include <cstddef>
#include <functional>

#include "parcurve/support/export.hpp"

namespace parcurve {

/// The most threads that a call may use if Options::threads is `asked`. For 0, that is what OMP_NUM_THREADS
/// says, or else one for each CPU that the affinity mask and the container's quota allow.
PARCURVE_API std::size_t available_threads(std::size_t asked = 0);

/// Calls `work` on this thread and on the library's helper threads, up to available_threads(asked) in all,
/// and throws the first exception of any. A helper may come late or not at all, so `work` must take its
/// pieces from a shared counter or queue. A batch inside `work` should have `threads = 1`, or each thread
/// starts more.
PARCURVE_API void run_on_threads(std::size_t asked, const std::function<void()>& work);

}  // namespace parcurve
