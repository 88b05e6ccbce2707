#pragma once

#include "parcurve/field/field.hpp"

namespace parcurve {

/// GF(p) on GMP integers, for any odd prime of up to 8192 bits. Variable time.
class GmpField {
 public:
  using Element = mpz_class;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;
  static constexpr std::size_t max_bits = 8192;

  explicit GmpField(const mpz_class& p) : p_(detail::checked_modulus(p, max_bits)) {}

  const mpz_class& modulus() const { return p_; }
  static Element zero() { return 0; }
  static Element one() { return 1; }

  Element add(const Element& a, const Element& b) const {
    Element sum = a + b;
    if (sum >= p_) sum -= p_;
    return sum;
  }
  Element sub(const Element& a, const Element& b) const {
    Element difference = a - b;
    if (difference < 0) difference += p_;
    return difference;
  }
  Element mul(const Element& a, const Element& b) const {
    Element product = a * b;
    product %= p_;
    return product;
  }
  Element sqr(const Element& a) const { return mul(a, a); }
  Element inv(const Element& a) const { return detail::inverse_vartime(a, p_); }
  static Choice<> is_zero(const Element& a) { return Choice<>::from_bit(a == 0 ? 1 : 0); }

  Element from_integer(const mpz_class& n) const { return detail::residue(n, p_); }
  static mpz_class to_integer(const Element& a) { return a; }

 private:
  mpz_class p_;
};

}  // namespace parcurve
