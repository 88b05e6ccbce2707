#pragma once

#include <gmp.h>

#include <atomic>
#include <cstdlib>

namespace parcurve::test {

/// How often GMP allocates during the call, on any thread. The field `gmp` does so for each operation and the
/// tuned path all but never, so this shows which of them ran, and how much it did, without a clock.
template <class Call>
std::size_t gmp_allocations(const Call& call) {
  static std::atomic<std::size_t> count;
  struct Counting {
    Counting() {
      const auto allocate = [](std::size_t size) {
        ++count;
        return std::malloc(size);
      };
      mp_set_memory_functions(allocate, nullptr, nullptr);
    }
    ~Counting() { mp_set_memory_functions(nullptr, nullptr, nullptr); }
  };
  count = 0;
  const Counting counting;
  call();
  return count;
}

}  // namespace parcurve::test
