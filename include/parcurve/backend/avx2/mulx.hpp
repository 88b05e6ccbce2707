#pragma once

#include "parcurve/backend/portable/four_words.hpp"

/// Products of four words, by MULX, which leaves the flags alone. Compilers lose the carry chains, so each is
/// a few lines of assembly.
namespace parcurve::detail::avx2 {

/// (t0, ..., t3, top) = x b.
[[gnu::always_inline]] inline void first_row(Word& t0, Word& t1, Word& t2, Word& t3, Word& top, Word x,
                                             const Word* b) {
  Word low = 0;
  asm("mulx %[b0], %[t0], %[t1]\n\t"
      "mulx %[b1], %[low], %[t2]\n\t add %[low], %[t1]\n\t"
      "mulx %[b2], %[low], %[t3]\n\t adc %[low], %[t2]\n\t"
      "mulx %[b3], %[low], %[top]\n\t adc %[low], %[t3]\n\t adc $0, %[top]"
      : [t0] "=&r"(t0), [t1] "=&r"(t1), [t2] "=&r"(t2), [t3] "=&r"(t3), [top] "=&r"(top), [low] "=&r"(low)
      : "d"(x), [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [b3] "m"(b[3])
      : "cc");
}

/// (t0, ..., t3, top) = (t0, ..., t3) + x b.
[[gnu::always_inline]] inline void add_row(Word& t0, Word& t1, Word& t2, Word& t3, Word& top, Word x,
                                           const Word* b) {
  Word low = 0;
  Word high = 0;
  // The even products and the odd ones each fill whole words, and so need one carry chain each.
  asm("mulx %[b0], %[low], %[high]\n\t add %[low], %[t0]\n\t adc %[high], %[t1]\n\t"
      "mulx %[b2], %[low], %[high]\n\t adc %[low], %[t2]\n\t adc %[high], %[t3]\n\t"
      "mulx %[b3], %[low], %[top]\n\t adc $0, %[top]\n\t"
      "mulx %[b1], %[x], %[high]\n\t add %[x], %[t1]\n\t adc %[high], %[t2]\n\t"
      "adc %[low], %[t3]\n\t adc $0, %[top]"
      : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [top] "=&r"(top), [low] "=&r"(low),
        [high] "=&r"(high), [x] "+&d"(x)
      : [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [b3] "m"(b[3])
      : "cc");
}

/// low + 2^256 high = a b.
[[gnu::always_inline]] inline void wide_product(Four& low, Four& high, const Word* a, const Word* b) {
  first_row(low[0], low[1], low[2], low[3], high[0], a[0], b);
  add_row(low[1], low[2], low[3], high[0], high[1], a[1], b);
  add_row(low[2], low[3], high[0], high[1], high[2], a[2], b);
  add_row(low[3], high[0], high[1], high[2], high[3], a[3], b);
}

[[gnu::always_inline]] inline void wide_square(Four& low, Four& high, const Word* a) {
  Word u = 0;
  Word x = a[0];
  asm("mulx 8(%[a]), %[t1], %[t2]\n\t mulx 16(%[a]), %[t0], %[t3]\n\t add %[t0], %[t2]\n\t"
      "mulx 24(%[a]), %[t0], %[t4]\n\t adc %[t0], %[t3]\n\t"
      "mov 24(%[a]), %[x]\n\t mulx 8(%[a]), %[t0], %[t5]\n\t adc %[t0], %[t4]\n\t"
      "mulx 16(%[a]), %[t0], %[t6]\n\t adc %[t0], %[t5]\n\t adc $0, %[t6]\n\t"
      "mov 8(%[a]), %[x]\n\t mulx 16(%[a]), %[t0], %[u]\n\t add %[t0], %[t3]\n\t adc %[u], %[t4]\n\t"
      "adc $0, %[t5]\n\t adc $0, %[t6]\n\t"
      // Twice the cross products, then the squares.
      "xor %k[t7], %k[t7]\n\t add %[t1], %[t1]\n\t adc %[t2], %[t2]\n\t adc %[t3], %[t3]\n\t"
      "adc %[t4], %[t4]\n\t adc %[t5], %[t5]\n\t adc %[t6], %[t6]\n\t adc $0, %[t7]\n\t"
      "mov (%[a]), %[x]\n\t mulx %[x], %[t0], %[u]\n\t add %[u], %[t1]\n\t"
      "mov 8(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t2]\n\t adc %[u], %[t3]\n\t"
      "mov 16(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t4]\n\t adc %[u], %[t5]\n\t"
      "mov 24(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t6]\n\t adc %[u], %[t7]"
      : [t0] "=&r"(low[0]), [t1] "=&r"(low[1]), [t2] "=&r"(low[2]), [t3] "=&r"(low[3]), [t4] "=&r"(high[0]),
        [t5] "=&r"(high[1]), [t6] "=&r"(high[2]), [t7] "=&r"(high[3]), [u] "=&r"(u), [x] "+&d"(x)
      : [a] "r"(a), "m"(four_at(a))
      : "cc");
}

/// Drops the lowest word.
[[gnu::always_inline]] inline void shift_in(Four& t, Word top) {
  t[0] = t[1];
  t[1] = t[2];
  t[2] = t[3];
  t[3] = top;
}

/// The Montgomery product for any prime of four words.
template <bool Square>
void dense_product(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
                   std::size_t /*words*/) {
  Four low;
  Four high;
  Square ? wide_square(low, high, a) : wide_product(low, high, a, b);
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    Word top = 0;
    add_row(low[0], low[1], low[2], low[3], top, low[0] * minus_inverse, p);
    shift_in(low, top);
  }
  const Four result = add_modulo(low, high, p);
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) out[i] = result[i];
}

}  // namespace parcurve::detail::avx2
