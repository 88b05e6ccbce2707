#pragma once

#include <array>

#include "parcurve/field/words/carry.hpp"
#include "parcurve/field/words/mulx.hpp"
#include "parcurve/support/backend.hpp"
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
  Column column;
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

/// WordField's arithmetic for any prime that fits. It calls the product kernel for the prime's width.
template <std::size_t Capacity>
class AnyPrime {
  using Number = Words<Capacity>;
  static_assert(Capacity <= max_words);

 public:
  static constexpr bool inline_products = false;

  /// The back end must be resolved.
  AnyPrime(const mpz_class& p, [[maybe_unused]] Backend backend)
      : words_(divide_up(bit_length(p), 64)),
        p_(p),
        minus_inverse_(negated_inverse(p_[0])),
        multiply_(word_product<Capacity>(words_)),
        square_(multiply_) {
#ifdef __x86_64__
    if (Capacity >= 4 && words_ == 4 && backend != Backend::portable) {
      multiply_ = mulx::dense_product<false>;
      square_ = mulx::dense_product<true>;
    }
#endif
  }

  std::size_t radix_bits() const { return 64 * words_; }
  static void make_least(Number& /*a*/) {}

  [[gnu::always_inline]] Number add(const Number& a, const Number& b) const {
#ifdef __x86_64__
    if constexpr (Capacity == 4) return mulx::add_modulo(a, b, p_.data());
#endif
    return add_any_width(a, b);
  }
  [[gnu::always_inline]] Number subtract(const Number& a, const Number& b) const {
#ifdef __x86_64__
    if constexpr (Capacity == 4) return mulx::subtract_modulo(a, b, p_.data());
#endif
    return subtract_any_width(a, b);
  }
  [[gnu::always_inline]] Number multiply(const Number& a, const Number& b) const {
    return product(multiply_, a, b);
  }
  [[gnu::always_inline]] Number square(const Number& a) const { return product(square_, a, a); }

 private:
  /// The words past p's are zero. A narrow field adds them too, for the sake of a fixed trip count.
  std::size_t width() const { return Capacity <= max_unrolled_words ? Capacity : words_; }

  [[gnu::noinline]] Number add_any_width(const Number& a, const Number& b) const {
    const std::size_t n = width();
    Number sum;
    Carry carry = 0;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) sum[i] = add_with_carry(a[i], b[i], carry);
    subtract_modulo<Capacity>(sum.data(), sum.data(), carry, p_.data(), p_.data(), n);
    return sum;
  }

  [[gnu::noinline]] Number subtract_any_width(const Number& a, const Number& b) const {
    Number difference;
    subtract_modulo<Capacity>(difference.data(), a.data(), 0, b.data(), p_.data(), width());
    return difference;
  }

  [[gnu::always_inline]] Number product(WordProduct* kernel, const Number& a, const Number& b) const {
    Number out;
    kernel(out.data(), a.data(), b.data(), p_.data(), minus_inverse_, words_);
    return out;
  }

  std::size_t words_;
  Number p_;
  Word minus_inverse_;
  WordProduct* multiply_;
  WordProduct* square_;
};

}  // namespace parcurve::detail
