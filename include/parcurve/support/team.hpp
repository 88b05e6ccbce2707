#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>

namespace parcurve {

inline constexpr std::size_t max_threads = 1024;

namespace detail {

/// 0 means as many as OpenMP offers.
inline std::size_t thread_count(std::size_t asked) {
  if (asked > max_threads)
    throw std::invalid_argument("the limit is " + std::to_string(max_threads) + " threads");
  return asked != 0 ? asked : std::min(max_threads, static_cast<std::size_t>(omp_get_max_threads()));
}

}  // namespace detail
}  // namespace parcurve
