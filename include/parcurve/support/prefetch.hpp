#pragma once

#include <cstddef>

namespace parcurve::detail {

/// Asks for the cache lines of `count` objects. The CPU's own prefetcher loses a pass that steps backwards
/// through objects which are each read forwards.
template <class T>
[[gnu::always_inline]] inline void prefetch(const T* objects, std::size_t count = 1) {
  const char* const bytes = reinterpret_cast<const char*>(objects);
#pragma GCC unroll 6
  for (std::size_t at = 0; at < count * sizeof(T); at += 64) __builtin_prefetch(bytes + at);
}

}  // namespace parcurve::detail
