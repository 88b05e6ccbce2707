#pragma once

#include "parcurve/backend/portable/registers.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// The most stack that work on field elements of this size takes, with room to spare. Nothing can measure it
/// at run time without branching on what the stack holds, so tests/residue checks it instead.
constexpr std::size_t stack_needed(std::size_t element_bytes) {
#ifdef __OPTIMIZE__
  return std::size_t{24} * 1024 + 80 * element_bytes;
#else
  return std::size_t{128} * 1024 + 256 * element_bytes;
#endif
}

class StackWiper {
 public:
  explicit StackWiper(std::size_t bytes) : bytes_(bytes) {}
  StackWiper(const StackWiper&) = delete;
  StackWiper& operator=(const StackWiper&) = delete;
  [[gnu::noinline]] ~StackWiper() {
    wipe_registers();
    wipe(__builtin_alloca(bytes_), bytes_);
  }

  /// The gap puts the work's frames clear of the destructor's own, whose padding nothing overwrites.
  template <class Work>
  [[gnu::noinline]] static auto below_a_gap(const Work& work) {
    asm volatile("" : : "r"(__builtin_alloca(256)) : "memory");
    return in_its_own_frame(work);
  }

 private:
  template <class Work>
  [[gnu::noinline]] static auto in_its_own_frame(const Work& work) {
    return work();
  }

  std::size_t bytes_;
};

/// Gives work(). Whether that returns or throws, the registers and this much of the stack are then zeroed.
/// The default suits a protocol's own steps: hashes, ciphers, and arithmetic modulo the order.
template <class Work>
auto wiping_stack(const Work& work, std::size_t bytes = stack_needed(384)) {
  const StackWiper wiper(bytes);
  return StackWiper::below_a_gap(work);
}

}  // namespace parcurve::detail
