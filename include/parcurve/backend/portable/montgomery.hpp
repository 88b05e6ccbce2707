#pragma once

#include <array>

#include "parcurve/backend/portable/carry.hpp"
#include "parcurve/support/choice.hpp"

/// Constant-time Montgomery arithmetic on 64-bit words. An output may be one of the inputs.
namespace parcurve::detail {

inline constexpr std::size_t max_words = 128;

/// out = a + 2^(64 n) top - b, plus p if that is negative. n is at most Capacity.
template <std::size_t Capacity>
[[gnu::always_inline]] inline void subtract_modulo(Word* out, const Word* a, Word top, const Word* b,
                                                   const Word* p, std::size_t n = Capacity) {
  std::array<Word, Capacity> difference;
  std::array<Word, Capacity> correction;
  Carry carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) difference[i] = subtract_with_borrow(a[i], b[i], carry);
  const Word negative = opaque(subtract_with_borrow(top, 0, carry));
  // Masking inside the next loop would break its carry chain.
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) correction[i] = opaque(p[i] & negative);
  carry = 0;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i) out[i] = opaque(add_with_carry(difference[i], correction[i], carry));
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
  subtract_modulo<N>(out, result.data(), column.low, p, p);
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
  subtract_modulo<max_words>(out, result.data(), top, p, p, words);
}

template <std::size_t MaxWords>
WordProduct* word_product(std::size_t words) {
  if constexpr (MaxWords > max_unrolled_words) {
    return words > max_unrolled_words ? multiply_by_rows : word_product<max_unrolled_words>(words);
  } else {
    if constexpr (MaxWords > 1) {
      if (words < MaxWords) return word_product<MaxWords - 1>(words);
    }
    return multiply_by_columns<MaxWords>;
  }
}

}  // namespace parcurve::detail
