#pragma once

#include <array>

#include "parcurve/backend/portable/carry.hpp"
#include "parcurve/support/choice.hpp"

/// Constant-time Montgomery arithmetic on 64-bit words. An output may be one of the inputs.
namespace parcurve::detail {

inline constexpr std::size_t max_words = 128;

/// out = a - b, plus p if that is negative. n is at most Capacity.
template <std::size_t Capacity>
[[gnu::always_inline]] inline void subtract_modulo(Word* out, const Word* a, const Word* b, const Word* p,
                                                   std::size_t n = Capacity) {
  std::array<Word, Capacity> t;
  Carry carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) t[i] = subtract_with_borrow(a[i], b[i], carry);
  const Word positive = opaque(~subtract_with_borrow(0, 0, carry));
  // Stored apart, since anything else in a chain's loop breaks the chain.
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) out[i] = opaque(t[i]);
  carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) t[i] = add_with_carry(t[i], p[i], carry);
  replace_unless(positive, out, t.data(), n);
}

/// out = t + 2^(64 n) top, less p if that is not negative. It overwrites t.
[[gnu::always_inline]] inline void reduce_once(Word* out, Word* t, Word top, const Word* p, std::size_t n) {
  top = opaque(top);
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) out[i] = opaque(t[i]);
  Carry borrow = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) t[i] = subtract_with_borrow(t[i], p[i], borrow);
  replace_unless(opaque(subtract_with_borrow(top, 0, borrow)), out, t, n);
}

enum class SumOf { both, difference, half };

/// A WordSum for exactly Capacity words or, past max_unrolled_words, for up to that many.
template <std::size_t Capacity, SumOf Kind>
void sum_of_words(Word* out, const Word* a, const Word* b, const Word* p, std::size_t words) {
  const std::size_t n = Capacity <= max_unrolled_words ? Capacity : words;
  if constexpr (Kind == SumOf::difference) return subtract_modulo<Capacity>(out, a, b, p, n);
  std::array<Word, Capacity> t;
  [[maybe_unused]] const Word odd = opaque(0 - (a[0] & 1));
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) t[i] = Kind == SumOf::half ? opaque(p[i] & odd) : b[i];
  Carry carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) t[i] = add_with_carry(t[i], a[i], carry);
  if constexpr (Kind == SumOf::both) return reduce_once(out, t.data(), carry, p, n);
  const Word top = opaque(Word{carry});
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) out[i] = opaque(opaque(t[i] >> 1) | (i + 1 < n ? t[i + 1] : top) << 63);
}

template <std::size_t Capacity>
WordKernels with_sums(WordProduct* product) {
  return {product, product, sum_of_words<Capacity, SumOf::both>, sum_of_words<Capacity, SumOf::difference>,
          sum_of_words<Capacity, SumOf::half>};
}

/// Product scanning, unrolled, with the reduction in the same columns.
template <std::size_t N>
void multiply_by_columns(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
                         std::size_t /*words*/) {
  std::array<Word, N> quotient{};
  std::array<Word, N> result;
  ColumnSum column;
#pragma GCC unroll 18
  for (std::size_t k = 0; k < 2 * N - 1; ++k) {
#pragma GCC unroll 9
    for (std::size_t i = 0; i < N; ++i) {
      if (i <= k && k - i < N) column.add_product(a[i], b[k - i]);
    }
#pragma GCC unroll 9
    for (std::size_t i = 0; i < N; ++i) {
      if (i < k && k - i < N) column.add_product(quotient[i], p[k - i]);
    }
    if (k < N) {
      quotient[k] = column.low * minus_inverse;
      column.add_product(quotient[k], p[0]);
      column.advance();
    } else {
      result[k - N] = column.advance();
    }
  }
  result[N - 1] = column.advance();
  reduce_once(out, result.data(), column.low, p, N);
}

/// For any width, on the GMP functions that its manual calls side-channel silent or builds those from.
inline void multiply_by_rows(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
                             std::size_t words) {
  const auto size = static_cast<mp_size_t>(words);
  std::array<Word, 2 * max_words> product;
  std::array<Word, max_words> result;
  mpn_sec_mul(product.data(), a, size, b, size, result.data());
  // Each row clears one low word, which then holds that row's carry.
  for (std::size_t i = 0; i < words; ++i) {
    product[i] = mpn_addmul_1(&product[i], p, size, product[i] * minus_inverse);
  }
  const Word top = mpn_add_n(result.data(), product.data(), &product[words], size);
  reduce_once(out, result.data(), top, p, words);
}

template <std::size_t MaxWords>
WordKernels portable_word_kernels(std::size_t words) {
  if constexpr (MaxWords > max_unrolled_words) {
    if (words <= max_unrolled_words) return portable_word_kernels<max_unrolled_words>(words);
    return with_sums<max_words>(multiply_by_rows);
  } else {
    if constexpr (MaxWords > 1) {
      if (words < MaxWords) return portable_word_kernels<MaxWords - 1>(words);
    }
    return with_sums<MaxWords>(multiply_by_columns<MaxWords>);
  }
}

}  // namespace parcurve::detail
