#pragma once

#include <sstream>
#include <utility>

#include "parcurve/field/field.hpp"

namespace parcurve {

/// A signed integer class of any size, built from an int or a decimal string and printed in decimal.
template <class T>
concept BigInteger =
    std::totally_ordered<T> && requires(const T& a, const std::string& text, std::ostream& out) {
      T(0);
      T(text);
      out << a;
      T(a + a), T(a - a), T(a * a), T(a / a), T(a % a);
    };

/// GF(p) on any big-integer class. Variable time.
template <BigInteger Integer>
class IntegerField {
 public:
  using Element = Integer;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;
  static constexpr std::size_t max_bits = 8192;

  explicit IntegerField(const mpz_class& p)
      : modulus_(detail::checked_modulus(p, max_bits)), p_(p.get_str()) {}

  const mpz_class& modulus() const { return modulus_; }
  static Element zero() { return Integer(0); }
  static Element one() { return Integer(1); }

  Element add(const Element& a, const Element& b) const {
    const Integer sum(a + b);
    return sum < p_ ? sum : Integer(sum - p_);
  }
  Element sub(const Element& a, const Element& b) const { return lifted(Integer(a - b)); }
  Element mul(const Element& a, const Element& b) const { return Integer(Integer(a * b) % p_); }
  Element sqr(const Element& a) const { return mul(a, a); }

  /// The extended Euclidean algorithm.
  Element inv(const Element& a) const {
    Integer remainder = p_;
    Integer next_remainder = a;
    Integer factor = zero();
    Integer next_factor = one();
    while (next_remainder != zero()) {
      const Integer quotient(remainder / next_remainder);
      remainder = std::exchange(next_remainder, Integer(remainder - Integer(quotient * next_remainder)));
      factor = std::exchange(next_factor, Integer(factor - Integer(quotient * next_factor)));
    }
    return lifted(factor);
  }

  static Choice<> is_zero(const Element& a) { return Choice<>::from_bit(a == zero() ? 1 : 0); }

  Element from_integer(const mpz_class& n) const { return Integer(detail::residue(n, modulus_).get_str()); }
  static mpz_class to_integer(const Element& a) {
    std::ostringstream text;
    text << a;
    return mpz_class(text.str(), 10);
  }

 private:
  Element lifted(const Integer& a) const { return a < zero() ? Integer(a + p_) : a; }

  mpz_class modulus_;
  Integer p_;
};

}  // namespace parcurve
