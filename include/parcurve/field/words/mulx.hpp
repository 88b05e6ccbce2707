#pragma once

#ifdef __x86_64__
#include "parcurve/field/words/carry.hpp"

/// Montgomery products of four words with MULX, which leaves the flags alone. Compilers lose the carry
/// chains, so each row is a few lines of assembly. Only for a CPU with BMI2.
namespace parcurve::detail::mulx {

using Four = std::array<Word, 4>;

/// What the reduction may skip.
enum class Shape {
  dense,
  /// p = w3 2^192 + w1 2^64 - 1.
  minus_one,
  /// p = w3 2^192 - c, for c of one word.
  minus_word,
};

inline Shape shape_of(const Word* p) {
  if (p[0] == ~Word{0} && p[1] != ~Word{0} && p[2] == 0) return Shape::minus_one;
  return p[1] == ~Word{0} && p[2] == ~Word{0} && p[3] != ~Word{0} ? Shape::minus_word : Shape::dense;
}

/// (t0, ..., t3, top) = (t0, ..., t3) + x b.
[[gnu::always_inline]] inline void add_row(Word& t0, Word& t1, Word& t2, Word& t3, Word& top, Word x,
                                           const Word* b) {
  Word low = 0;
  Word high = 0;
  // The even products and the odd ones each fill whole words, and so need one carry chain each.
  asm("mulx (%[b]), %[low], %[high]\n\t add %[low], %[t0]\n\t adc %[high], %[t1]\n\t"
      "mulx 16(%[b]), %[low], %[high]\n\t adc %[low], %[t2]\n\t adc %[high], %[t3]\n\t"
      "mulx 24(%[b]), %[low], %[top]\n\t adc $0, %[top]\n\t"
      "mulx 8(%[b]), %[x], %[high]\n\t add %[x], %[t1]\n\t adc %[high], %[t2]\n\t adc %[low], %[t3]\n\t adc "
      "$0, %[top]"
      : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [top] "=&r"(top), [low] "=&r"(low),
        [high] "=&r"(high), [x] "+&d"(x)
      : [b] "r"(b)
      : "cc", "memory");
}

/// t = (t + q p) / 2^64, for the q that makes the division exact.
template <Shape S>
[[gnu::always_inline]] inline void reduce_word(Four& t, const Word* p, Word minus_inverse) {
  Word top = 0;
  Word low = 0;
  Word high = 0;
  if constexpr (S == Shape::dense) {
    add_row(t[0], t[1], t[2], t[3], top, t[0] * minus_inverse, p);
  } else if constexpr (S == Shape::minus_one) {
    asm("mulx %[w1], %[low], %[high]\n\t add %[low], %[t1]\n\t adc %[high], %[t2]\n\t"
        "mulx %[w3], %[low], %[top]\n\t adc %[low], %[t3]\n\t adc $0, %[top]"
        : [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [top] "=&r"(top), [low] "=&r"(low),
          [high] "=&r"(high)
        : "d"(t[0]), [w1] "r"(p[1] + 1), [w3] "m"(p[3])
        : "cc");
  } else {
    asm("mulx %[w3], %[low], %[top]\n\t add %[low], %[t3]\n\t adc $0, %[top]\n\t"
        "mulx %[c], %[low], %[high]\n\t sub %[high], %[t1]\n\t sbb $0, %[t2]\n\t sbb $0, %[t3]\n\t sbb $0, "
        "%[top]"
        : [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [top] "=&r"(top), [low] "=&r"(low),
          [high] "=&r"(high)
        : "d"(t[0] * minus_inverse), [c] "r"(0 - p[0]), [w3] "r"(p[3] + 1)
        : "cc");
  }
  t = {t[1], t[2], t[3], top};
}

/// out = a + b, less p if that is not negative. Baseline instructions.
[[gnu::always_inline]] inline void add_modulo(Word* out, Four a, Four b, const Word* p) {
  Word top = 0;
  asm("add %[b0], %[a0]\n\t adc %[b1], %[a1]\n\t adc %[b2], %[a2]\n\t adc %[b3], %[a3]\n\t adc $0, %[top]\n\t"
      "mov %[a0], %[b0]\n\t mov %[a1], %[b1]\n\t mov %[a2], %[b2]\n\t mov %[a3], %[b3]\n\t"
      "sub (%[p]), %[b0]\n\t sbb 8(%[p]), %[b1]\n\t sbb 16(%[p]), %[b2]\n\t sbb 24(%[p]), %[b3]\n\t sbb $0, "
      "%[top]\n\t"
      "cmovc %[a0], %[b0]\n\t cmovc %[a1], %[b1]\n\t cmovc %[a2], %[b2]\n\t cmovc %[a3], %[b3]"
      : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [b0] "+&r"(b[0]),
        [b1] "+&r"(b[1]), [b2] "+&r"(b[2]), [b3] "+&r"(b[3]), [top] "+&r"(top)
      : [p] "r"(p)
      : "cc", "memory");
  copy_words<4>(out, b.data());
}

/// out = a - b, plus p if that is negative. Baseline instructions.
[[gnu::always_inline]] inline void subtract_modulo(Word* out, Four a, const Word* b, const Word* p) {
  Four c{};
  asm("sub (%[b]), %[a0]\n\t sbb 8(%[b]), %[a1]\n\t sbb 16(%[b]), %[a2]\n\t sbb 24(%[b]), %[a3]\n\t"
      "cmovc (%[p]), %[c0]\n\t cmovc 8(%[p]), %[c1]\n\t cmovc 16(%[p]), %[c2]\n\t cmovc 24(%[p]), %[c3]\n\t"
      "add %[c0], %[a0]\n\t adc %[c1], %[a1]\n\t adc %[c2], %[a2]\n\t adc %[c3], %[a3]"
      : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [c0] "+&r"(c[0]),
        [c1] "+&r"(c[1]), [c2] "+&r"(c[2]), [c3] "+&r"(c[3])
      : [b] "r"(b), [p] "r"(p)
      : "cc", "memory");
  copy_words<4>(out, a.data());
}

[[gnu::always_inline]] inline void square(Four& low, Four& high, const Word* a) {
  Word u = 0;
  Word x = a[0];
  asm("mulx 8(%[a]), %[t1], %[t2]\n\t mulx 16(%[a]), %[t0], %[t3]\n\t add %[t0], %[t2]\n\t"
      "mulx 24(%[a]), %[t0], %[t4]\n\t adc %[t0], %[t3]\n\t"
      "mov 24(%[a]), %[x]\n\t mulx 8(%[a]), %[t0], %[t5]\n\t adc %[t0], %[t4]\n\t"
      "mulx 16(%[a]), %[t0], %[t6]\n\t adc %[t0], %[t5]\n\t adc $0, %[t6]\n\t"
      "mov 8(%[a]), %[x]\n\t mulx 16(%[a]), %[t0], %[u]\n\t add %[t0], %[t3]\n\t adc %[u], %[t4]\n\t adc $0, "
      "%[t5]\n\t adc $0, %[t6]\n\t"
      // Twice the cross products, then the squares.
      "xor %k[t7], %k[t7]\n\t add %[t1], %[t1]\n\t adc %[t2], %[t2]\n\t adc %[t3], %[t3]\n\t adc %[t4], "
      "%[t4]\n\t"
      "adc %[t5], %[t5]\n\t adc %[t6], %[t6]\n\t adc $0, %[t7]\n\t"
      "mov (%[a]), %[x]\n\t mulx %[x], %[t0], %[u]\n\t add %[u], %[t1]\n\t"
      "mov 8(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t2]\n\t adc %[u], %[t3]\n\t"
      "mov 16(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t4]\n\t adc %[u], %[t5]\n\t"
      "mov 24(%[a]), %[x]\n\t mulx %[x], %[x], %[u]\n\t adc %[x], %[t6]\n\t adc %[u], %[t7]"
      : [t0] "=&r"(low[0]), [t1] "=&r"(low[1]), [t2] "=&r"(low[2]), [t3] "=&r"(low[3]), [t4] "=&r"(high[0]),
        [t5] "=&r"(high[1]), [t6] "=&r"(high[2]), [t7] "=&r"(high[3]), [u] "=&r"(u), [x] "+&d"(x)
      : [a] "r"(a)
      : "cc", "memory");
}

template <Shape S, bool Square>
void product(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
             std::size_t /*words*/) {
  Four low{};
  Four high{};
  if constexpr (Square) {
    square(low, high, a);
  } else {
    add_row(low[0], low[1], low[2], low[3], high[0], a[0], b);
    add_row(low[1], low[2], low[3], high[0], high[1], a[1], b);
    add_row(low[2], low[3], high[0], high[1], high[2], a[2], b);
    add_row(low[3], high[0], high[1], high[2], high[3], a[3], b);
  }
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) reduce_word<S>(low, p, minus_inverse);
  add_modulo(out, low, high, p);
}

inline WordKernels kernels(const Word* p) {
  if (shape_of(p) == Shape::minus_one)
    return {product<Shape::minus_one, false>, product<Shape::minus_one, true>};
  if (shape_of(p) == Shape::minus_word)
    return {product<Shape::minus_word, false>, product<Shape::minus_word, true>};
  return {product<Shape::dense, false>, product<Shape::dense, true>};
}

}  // namespace parcurve::detail::mulx
#endif
