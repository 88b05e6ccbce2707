#pragma once

#include "parcurve/backend/avx2/mulx.hpp"
#include "parcurve/backend/portable/montgomery.hpp"

/// Montgomery products of five to nine words, by MULX. Only a row of up to three words is assembly; the
/// compiler unrolls the rest and places the words in registers, so no curve has code of its own.
namespace parcurve::detail::avx2 {

/// Adds `low` to t1, and first the carry to t0 if there is one.
#define PARCURVE_ADD_ODD \
  ".if %c[has]\n\t add %[carry], %[t0]\n\t adc %[low], %[t1]\n\t .else\n\t add %[low], %[t1]\n\t .endif\n\t"

/// t += x b + carry, on N words, giving the word above them.
///
/// The even products and the odd ones each fill whole words, and so need one chain of carries each. The odd
/// chain has no product at the lowest word, and takes `carry` there.
template <std::size_t N, bool HasCarry = false>
[[gnu::always_inline]] inline Word add_multiple(Word* t, Word x, const Word* b, Word carry = 0) {
  if constexpr (N > 3) {
    return add_multiple<N - 3, true>(t + 3, x, b + 3, add_multiple<3, HasCarry>(t, x, b, carry));
  } else {
    Word top = 0;
    Word low = 0;
    [[maybe_unused]] Word high = 0;
    if constexpr (N == 3) {
      asm("mulx %[b0], %[low], %[high]\n\t add %[low], %[t0]\n\t adc %[high], %[t1]\n\t"
          "mulx %[b2], %[low], %[top]\n\t adc %[low], %[t2]\n\t adc $0, %[top]\n\t"
          "mulx %[b1], %[low], %[high]\n\t" PARCURVE_ADD_ODD "adc %[high], %[t2]\n\t adc $0, %[top]"
          : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [top] "=&r"(top), [low] "=&r"(low),
            [high] "=&r"(high)
          : "d"(x), [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [carry] "re"(carry),
            [has] "n"(int{HasCarry})
          : "cc");
    } else if constexpr (N == 2) {
      asm("mulx %[b0], %[low], %[high]\n\t add %[low], %[t0]\n\t adc %[high], %[t1]\n\t"
          "mulx %[b1], %[low], %[top]\n\t adc $0, %[top]\n\t" PARCURVE_ADD_ODD "adc $0, %[top]"
          : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [top] "=&r"(top), [low] "=&r"(low), [high] "=&r"(high)
          : "d"(x), [b0] "m"(b[0]), [b1] "m"(b[1]), [carry] "re"(carry), [has] "n"(int{HasCarry})
          : "cc");
    } else {
      asm("mulx %[b0], %[low], %[top]\n\t add %[low], %[t0]\n\t adc $0, %[top]\n\t"
          ".if %c[has]\n\t add %[carry], %[t0]\n\t adc $0, %[top]\n\t .endif"
          : [t0] "+&r"(t[0]), [top] "=&r"(top), [low] "=&r"(low)
          : "d"(x), [b0] "m"(b[0]), [carry] "re"(carry), [has] "n"(int{HasCarry})
          : "cc");
    }
    return top;
  }
}

#undef PARCURVE_ADD_ODD

/// t = x b + carry, likewise.
template <std::size_t N>
[[gnu::always_inline]] inline Word set_multiple(Word* t, Word x, const Word* b, Word carry = 0) {
  if constexpr (N >= 3) {
    Word top = 0;
    Word low = 0;
    asm("mulx %[b0], %[t0], %[t1]\n\t add %[carry], %[t0]\n\t"
        "mulx %[b1], %[low], %[t2]\n\t adc %[low], %[t1]\n\t"
        "mulx %[b2], %[low], %[top]\n\t adc %[low], %[t2]\n\t adc $0, %[top]"
        : [t0] "=&r"(t[0]), [t1] "=&r"(t[1]), [t2] "=&r"(t[2]), [top] "=&r"(top), [low] "=&r"(low)
        : "d"(x), [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [carry] "re"(carry)
        : "cc");
    return set_multiple<N - 3>(t + 3, x, b + 3, top);
  } else if constexpr (N > 0) {
    t[0] = carry;
    if constexpr (N == 2) t[1] = 0;
    return add_multiple<N>(t, x, b);
  }
  return carry;
}

/// Twice N words.
template <std::size_t N>
[[gnu::always_inline]] inline void full_product(Word* t, const Word* a, const Word* b) {
  t[N] = set_multiple<N>(t, a[0], b);
#pragma GCC unroll 9
  for (std::size_t i = 1; i < N; ++i) t[i + N] = add_multiple<N>(t + i, a[i], opaque_pointer(b));
}

/// Each product of two different words, once.
template <std::size_t N>
[[gnu::always_inline]] inline void cross_products(Word* t, const Word* a) {
  if constexpr (N > 1) {
    t[N] = add_multiple<N - 1>(t + 1, a[0], a + 1);
    cross_products<N - 1>(t + 2, a + 1);
  }
}

template <std::size_t N>
[[gnu::always_inline]] inline void full_square(Word* t, const Word* a) {
  t[N] = set_multiple<N - 1>(t + 1, a[0], a + 1);
  cross_products<N - 1>(t + 2, a + 1);
  // Each pair of words is doubled, and gains a word's square and the pair below's carry of up to 2.
  Word carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < N; ++i) {
    Word low = 0;
    Word high = 0;
    Word next = 0;
    asm("mulx %%rdx, %[low], %[high]\n\t add %[t0], %[t0]\n\t adc %[t1], %[t1]\n\t adc $0, %[next]\n\t"
        "add %[carry], %[low]\n\t adc $0, %[high]\n\t"
        "add %[low], %[t0]\n\t adc %[high], %[t1]\n\t adc $0, %[next]"
        : [t0] "+&r"(t[2 * i]), [t1] "+&r"(t[2 * i + 1]), [low] "=&r"(low), [high] "=&r"(high),
          [next] "+&r"(next)
        : "d"(a[i]), [carry] "re"(carry)
        : "cc");
    carry = next;
  }
}

/// Rows `Row` and up of a square. `twice` starts as 2 a, and each row puts the diagonal in its first place.
template <std::size_t N, std::size_t Row = 0>
[[gnu::always_inline]] inline void square_by_twice(Word* t, const Word* a, Word* twice) {
  if constexpr (Row < N) {
    twice[Row] = a[Row];
    if constexpr (Row + 1 < N) twice[Row + 1] = opaque(a[Row + 1] << 1);
    t[Row + N] =
        Row == 0 ? set_multiple<N>(t, a[0], twice) : add_multiple<N - Row>(t + 2 * Row, a[Row], twice + Row);
    square_by_twice<N, Row + 1>(t, a, twice);
  }
}

/// For an a whose top bit is clear. Doubling a is less work than doubling its cross products.
template <std::size_t N>
[[gnu::always_inline]] inline void short_square(Word* t, const Word* a) {
  std::array<Word, N> twice;
#pragma GCC unroll 9
  for (std::size_t i = 2; i < N; ++i) twice[i] = opaque(2 * a[i] + opaque(a[i - 1] >> 63));
  square_by_twice<N>(t, a, twice.data());
}

enum class WordShape {
  dense,
  /// p = 2^(64 N) - c, for a c of three words.
  near_radix,
  /// p = w 2^(64 (N - 1)) - 1, for a w of up to 62 bits.
  low_ones,
};

/// out = t / 2^(64 N) modulo p, for a product t.
template <std::size_t N, WordShape Shape>
[[gnu::always_inline]] inline void reduce_product(Word* out, Word* t, const Word* p, Word minus_inverse) {
  Carry carry = 0;
  if constexpr (Shape == WordShape::near_radix) {
    // t - q p = t + q c - q 2^(64 N), and q c is a third as long as q p.
    const std::array<Word, 3> c{0 - p[0], ~p[1], ~p[2]};
    const Word inverse = 0 - minus_inverse;
    std::array<Word, 2 * N> sum{};
    std::array<Word, N> q;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < N; ++i) {
      q[i] = (sum[i] + t[i]) * inverse;
      sum[i + 3] = add_multiple<3, true>(&sum[i], q[i], c.data(), t[i]);
    }
#pragma GCC unroll 9
    for (std::size_t i = N; i < 2 * N; ++i) t[i] = add_with_carry(t[i], sum[i], carry);
    subtract_modulo<N>(out, t + N, q.data(), p);
  } else {
    std::array<Word, 2 * N> sum{};
    if constexpr (Shape == WordShape::low_ones) {
      // Each low word is its own quotient, and only the first changes a later one.
      const Word w = p[N - 1] + 1;
      std::array<Word, N> q;
#pragma GCC unroll 9
      for (std::size_t i = 0; i < N - 1; ++i) q[i] = t[i];
      const Word above = add_multiple<1>(t + N - 1, w, q.data());
      q[N - 1] = t[N - 1];
      // With 1 added, the top word alone says whether the result has reached p.
      const Word top = t[2 * N - 1] + add_multiple<N - 1, true>(t + N, w, &q[1], above + 1);
      const Word below = opaque(0 - ((top - w) >> 63));
      t[2 * N - 1] = opaque(top - (w & ~below));
      carry = static_cast<Carry>(below & 1);
#pragma GCC unroll 9
      for (std::size_t i = N; i < 2 * N; ++i) t[i] = subtract_with_borrow(t[i], 0, carry);
#pragma GCC unroll 9
      for (std::size_t i = 0; i < N; ++i) out[i] = opaque(t[N + i]);
    } else {
#pragma GCC unroll 9
      for (std::size_t i = 0; i < N; ++i) sum[i] = t[i];
#pragma GCC unroll 9
      for (std::size_t i = 0; i < N; ++i)
        sum[i + N] = add_multiple<N>(&sum[i], sum[i] * minus_inverse, opaque_pointer(p));
#pragma GCC unroll 9
      for (std::size_t i = N; i < 2 * N; ++i) t[i] = add_with_carry(t[i], sum[i], carry);
      reduce_once(out, t + N, carry, p, N);
    }
  }
}

template <std::size_t N, WordShape Shape, bool Square>
void montgomery_product(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
                        std::size_t /*words*/) {
  std::array<Word, 2 * N> t{};
  if constexpr (!Square) {
    full_product<N>(t.data(), a, b);
  } else if constexpr (Shape == WordShape::low_ones) {
    short_square<N>(t.data(), a);
  } else {
    full_square<N>(t.data(), a);
  }
  reduce_product<N, Shape>(out, t.data(), p, minus_inverse);
}

template <std::size_t N, WordShape Shape>
void use_products(WordKernels& kernels) {
  kernels.multiply = montgomery_product<N, Shape, false>;
  kernels.square = montgomery_product<N, Shape, true>;
}

/// Puts in the products for a prime of four to N words. A special shape is compiled only at the width where a
/// standard prime has it.
template <std::size_t N>
void choose_products(std::span<const Word> p, WordKernels& kernels) {
  const auto all_ones = [](std::span<const Word> words) {
    return std::ranges::all_of(words, [](Word word) { return word == ~Word{0}; });
  };
  if constexpr (N > 4) {
    if (p.size() != N) return choose_products<N - 1>(p, kernels);
    use_products<N, WordShape::dense>(kernels);
    if constexpr (N == 6) {
      if (all_ones(p.subspan(3))) use_products<N, WordShape::near_radix>(kernels);
    } else if constexpr (N == 9) {
      if (all_ones(p.first(N - 1)) && p[N - 1] >> 61 == 0) use_products<N, WordShape::low_ones>(kernels);
    }
  } else if (N == 4 && p.size() == 4) {
    kernels.multiply = dense_product<false>;
    kernels.square = dense_product<true>;
  }
}

}  // namespace parcurve::detail::avx2
