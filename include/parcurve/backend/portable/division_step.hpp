#pragma once

#include "parcurve/support/choice.hpp"

namespace parcurve::detail {

/// One of Safegcd's steps, where zeta is -(delta + 1/2). If g is odd, f is added to it, or where delta > 0,
/// subtracted and then replaced by the old g. Then g is halved.
[[gnu::always_inline]] inline void division_step(std::int64_t& zeta, std::int64_t& f, std::int64_t& g) {
  const std::int64_t positive = opaque(zeta >> 63);
#ifdef __x86_64__
  // Conditional moves shorten the chain from one step to the next.
  std::int64_t next_g = g + ((f ^ positive) - positive);
  std::int64_t next_zeta = zeta - 1;
  asm("test %[swaps], %[g]\n\t cmovnz %[g], %[f]\n\t cmovnz %[swapped], %[zeta]\n\t"
      "test $1, %[g]\n\t cmovz %[g], %[next]"
      : [f] "+&r"(f), [zeta] "+&r"(next_zeta), [next] "+&r"(next_g)
      : [g] "r"(g), [swaps] "r"(static_cast<std::uint64_t>(zeta) >> 63), [swapped] "r"(-2 - zeta)
      : "cc");
  zeta = next_zeta;
#else
  const std::int64_t odd = opaque(-(g & 1));
  const std::int64_t next_g = g + (((f ^ positive) - positive) & odd);
  f ^= (f ^ g) & positive & odd;
  zeta = (zeta ^ (positive & odd)) - 1;
#endif
  g = next_g >> 1;
}

}  // namespace parcurve::detail
