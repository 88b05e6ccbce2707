#pragma once

#include <array>

#include "parcurve/field/field.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/words/montgomery.hpp"

namespace parcurve {

/// GF(p) in Montgomery form on 64-bit words, for any odd prime of up to MaxBits bits (8192 at most). Constant
/// time.
template <std::size_t MaxBits>
class FixedField {
  using Word = detail::Word;
  static constexpr std::size_t capacity = detail::divide_up(MaxBits, 64);
  static_assert(capacity <= detail::max_words);

 public:
  using Element = std::array<Word, capacity>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  explicit FixedField(const mpz_class& p)
      : modulus_(detail::checked_modulus(p, MaxBits)),
        words_(detail::divide_up(detail::bit_length(p), 64)),
        multiply_(detail::word_product<capacity>(words_)),
        inverter_(p),
        p_(raw(p)),
        minus_p_inverse_(detail::negated_inverse(p_[0])),
        one_(raw(detail::power_of_two(64 * words_) % p)),
        radix_squared_(raw(detail::power_of_two(128 * words_) % p)),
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
    detail::subtract_modulo<capacity>(sum.data(), sum.data(), carry, p_.data(), p_.data(), n);
    return sum;
  }

  Element sub(const Element& a, const Element& b) const {
    Element difference{};
    detail::subtract_modulo<capacity>(difference.data(), a.data(), 0, b.data(), p_.data(), width());
    return difference;
  }

  Element mul(const Element& a, const Element& b) const {
    Element product{};
    multiply_(product.data(), a.data(), b.data(), {p_.data(), minus_p_inverse_, words_});
    return product;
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
  /// The words past p's are zero. A narrow field adds them too, for the sake of a fixed trip count.
  std::size_t width() const { return capacity <= detail::max_unrolled_words ? capacity : words_; }

  static Element raw(const mpz_class& n) {
    Element a{};
    std::copy_n(detail::words_of(n, capacity).begin(), capacity, a.begin());
    return a;
  }

  mpz_class modulus_;
  std::size_t words_;
  detail::WordProduct* multiply_;
  detail::Safegcd<MaxBits> inverter_;
  Element p_;
  Word minus_p_inverse_;
  Element one_;
  Element radix_squared_;
  Element radix_cubed_;
};

}  // namespace parcurve
