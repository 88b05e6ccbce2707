#pragma once

#include "parcurve/backend/portable/carry.hpp"

/// Modular sums of four words, short enough to inline, where the architecture has a spelling for them.
namespace parcurve::detail {

using Four = Words<4>;

#ifdef __x86_64__
inline constexpr bool has_four_word_sums = true;

/// Tells the compiler what assembly reads through a pointer.
[[gnu::always_inline]] inline auto& four_at(const Word* words) {
  return *reinterpret_cast<const Word(*)[4]>(words);
}

/// a + b, less p if that is not negative.
[[gnu::always_inline]] inline Four add_modulo(Four a, Four b, const Word* p) {
  Word top = 0;
  asm("add %[b0], %[a0]\n\t adc %[b1], %[a1]\n\t adc %[b2], %[a2]\n\t adc %[b3], %[a3]\n\t adc $0, %[top]\n\t"
      "mov %[a0], %[b0]\n\t mov %[a1], %[b1]\n\t mov %[a2], %[b2]\n\t mov %[a3], %[b3]\n\t"
      "sub (%[p]), %[b0]\n\t sbb 8(%[p]), %[b1]\n\t sbb 16(%[p]), %[b2]\n\t sbb 24(%[p]), %[b3]\n\t"
      "sbb $0, %[top]\n\t"
      "cmovc %[a0], %[b0]\n\t cmovc %[a1], %[b1]\n\t cmovc %[a2], %[b2]\n\t cmovc %[a3], %[b3]"
      : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [b0] "+&r"(b[0]),
        [b1] "+&r"(b[1]), [b2] "+&r"(b[2]), [b3] "+&r"(b[3]), [top] "+&r"(top)
      : [p] "r"(p), "m"(four_at(p))
      : "cc");
  return b;
}

/// a - b, plus p if that is negative.
[[gnu::always_inline]] inline Four subtract_modulo(Four a, const Four& b, const Word* p) {
  Four c;
  asm("sub %[b0], %[a0]\n\t sbb %[b1], %[a1]\n\t sbb %[b2], %[a2]\n\t sbb %[b3], %[a3]\n\t"
      "cmovc (%[p]), %[c0]\n\t cmovc 8(%[p]), %[c1]\n\t cmovc 16(%[p]), %[c2]\n\t cmovc 24(%[p]), %[c3]\n\t"
      "add %[c0], %[a0]\n\t adc %[c1], %[a1]\n\t adc %[c2], %[a2]\n\t adc %[c3], %[a3]"
      : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [c0] "+&r"(c[0]),
        [c1] "+&r"(c[1]), [c2] "+&r"(c[2]), [c3] "+&r"(c[3])
      : [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [b3] "m"(b[3]), [p] "r"(p), "m"(four_at(p))
      : "cc");
  return a;
}
#else
inline constexpr bool has_four_word_sums = false;
Four add_modulo(Four a, Four b, const Word* p);
Four subtract_modulo(Four a, const Four& b, const Word* p);
#endif

}  // namespace parcurve::detail
