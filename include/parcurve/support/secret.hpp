#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace parcurve {

namespace detail {

/// Zeroes memory in a way that the optimiser cannot drop.
inline void wipe(void* data, std::size_t size) {
  if (size != 0) std::memset(data, 0, size);
  asm volatile("" : : "r"(data) : "memory");
}

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class Other>
  explicit WipingAllocator(const WipingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* data, std::size_t count) {
    wipe(data, count * sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

}  // namespace detail

/// A vector that wipes its storage before releasing it.
template <class T>
using SecretVector = std::vector<T, detail::WipingAllocator<T>>;

}  // namespace parcurve
