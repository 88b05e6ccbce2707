#pragma once

#include <array>

#include "parcurve/field/field.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/word_arithmetic.hpp"

namespace parcurve {

/// GF(p) in Montgomery form on 64-bit words, for any odd prime of up to MaxBits bits. Constant time.
///
/// Up to 576 bits the loops are unrolled over the full width. A wider field works on only the words that
/// p needs, and multiplies with GMP's side-channel silent functions.
template <std::size_t MaxBits>
class FixedField {
  using Word = detail::Word;
  static constexpr std::size_t capacity = detail::divide_up(MaxBits, 64);
  static constexpr bool unrolled = MaxBits <= 576;

 public:
  using Element = std::array<Word, capacity>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  explicit FixedField(const mpz_class& p)
      : modulus_(detail::checked_modulus(p, MaxBits)),
        words_(detail::divide_up(detail::bit_length(p), 64)),
        inverter_(p),
        p_(raw(p)),
        minus_p_inverse_(detail::negated_inverse(p_[0])),
        one_(raw(detail::power_of_two(64 * width()) % p)),
        radix_squared_(raw(detail::power_of_two(128 * width()) % p)),
        radix_cubed_(mul(radix_squared_, radix_squared_)) {}

  const mpz_class& modulus() const { return modulus_; }
  static Element zero() { return {}; }
  const Element& one() const { return one_; }

  Element add(const Element& a, const Element& b) const {
    const std::size_t n = width();
    Element sum{};
    detail::Carry carry = 0;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) sum[i] = detail::add_with_carry(a[i], b[i], carry);
    return below_p(sum, carry);
  }

  Element sub(const Element& a, const Element& b) const { return difference(a, 0, b); }

  [[gnu::noinline]] Element mul(const Element& a, const Element& b) const {
    if constexpr (unrolled) {
      return multiply_by_columns(a, b);
    } else {
      return multiply_by_rows(a, b);
    }
  }
  Element sqr(const Element& a) const { return mul(a, a); }

  Element inv(Element a) const {
    inverter_.invert(a);
    return mul(a, radix_cubed_);
  }

  Choice<> is_zero(const Element& a) const {
    Word bits = 0;
    for (std::size_t i = 0; i < width(); ++i) bits |= a[i];
    return ~Choice<>::from_bit(detail::nonzero_bit(bits));
  }

  void assign_if(const Choice<>& choice, Element& target, const Element& source) const {
    const Word mask = choice.mask();
    for (std::size_t i = 0; i < width(); ++i) target[i] = (target[i] & ~mask) | (source[i] & mask);
  }

  Element from_integer(const mpz_class& n) const {
    return mul(raw(detail::residue(n, modulus_)), radix_squared_);
  }
  mpz_class to_integer(const Element& a) const { return detail::integer_of(mul(a, Element{1})); }

  /// Constant-time conversion of a value below p, in `words()` 64-bit words, least significant first.
  std::size_t words() const { return words_; }
  Element from_words(std::span<const Word> value) const {
    Element a{};
    std::copy_n(value.begin(), words_, a.begin());
    return mul(a, radix_squared_);
  }
  void to_words(const Element& a, std::span<Word> value) const {
    std::copy_n(mul(a, Element{1}).begin(), words_, value.begin());
  }

 private:
  std::size_t width() const { return unrolled ? capacity : words_; }

  static Element raw(const mpz_class& n) {
    Element a{};
    std::copy_n(detail::words_of(n, capacity).begin(), capacity, a.begin());
    return a;
  }

  /// a + 2^(64 width) top - b, plus p if that is negative.
  [[gnu::always_inline]] Element difference(const Element& a, Word top, const Element& b) const {
    const std::size_t n = width();
    Element result{};
    Element correction{};
    detail::Carry carry = 0;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) result[i] = detail::subtract_with_borrow(a[i], b[i], carry);
    const Word negative = detail::opaque(detail::subtract_with_borrow(top, 0, carry));
    // Masking inside the next loop would break its carry chain.
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) correction[i] = detail::opaque(p_[i] & negative);
    carry = 0;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) result[i] = detail::add_with_carry(result[i], correction[i], carry);
    return result;
  }

  /// Reduces a + 2^(64 width) top, which is below 2p.
  [[gnu::always_inline]] Element below_p(const Element& a, Word top) const { return difference(a, top, p_); }

  [[gnu::always_inline]] Element multiply_by_columns(const Element& a, const Element& b) const {
    Element quotient{};
    Element result{};
    detail::Column column;
#pragma GCC unroll 18
    for (std::size_t k = 0; k < 2 * capacity - 1; ++k) {
#pragma GCC unroll 9
      for (std::size_t i = 0; i < capacity; ++i) {
        if (i <= k && k - i < capacity) column.add_product(a[i], b[k - i]);
        if (i < k && k - i < capacity) column.add_product(quotient[i], p_[k - i]);
      }
      if (k < capacity) {
        quotient[k] = column.low * minus_p_inverse_;
        column.add_product(quotient[k], p_[0]);
        column.advance();
      } else {
        result[k - capacity] = column.advance();
      }
    }
    result[capacity - 1] = column.advance();
    return below_p(result, column.low);
  }

  Element multiply_by_rows(const Element& a, const Element& b) const {
    const auto size = static_cast<mp_size_t>(words_);
    std::array<Word, 2 * capacity> product;
    Element result{};
    mpn_sec_mul(product.data(), a.data(), size, b.data(), size, result.data());
    // Each row clears one low word, which then holds that row's carry.
    for (std::size_t i = 0; i < words_; ++i) {
      product[i] = mpn_addmul_1(&product[i], p_.data(), size, product[i] * minus_p_inverse_);
    }
    const Word top = mpn_add_n(result.data(), product.data(), &product[words_], size);
    return below_p(result, top);
  }

  mpz_class modulus_;
  std::size_t words_;
  detail::Safegcd<MaxBits> inverter_;
  Element p_;
  Word minus_p_inverse_;
  Element one_;
  Element radix_squared_;
  Element radix_cubed_;
};

}  // namespace parcurve
