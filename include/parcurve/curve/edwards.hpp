#pragma once

#include <string_view>

#include "parcurve/curve/montgomery.hpp"

namespace parcurve {

/// The twisted Edwards form, a x^2 + y^2 = 1 + d x^2 y^2. Its neutral element is (0, 1).
struct EdwardsForm {
  static constexpr std::string_view name = "edwards";

  mpz_class a, d;

  /// Whether the addition law has no exceptions, which a Group needs.
  bool is_complete(const mpz_class& p) const {
    return mpz_jacobi(a.get_mpz_t(), p.get_mpz_t()) == 1 && mpz_jacobi(d.get_mpz_t(), p.get_mpz_t()) == -1;
  }

  /// The curve that holds (u, v) = ((1 + y) / (1 - y), u / x).
  MontgomeryForm montgomery(const mpz_class& p) const {
    const mpz_class scale = detail::inverse_vartime(a - d, p);
    return {detail::residue(2 * (a + d) * scale, p), detail::residue(4 * scale, p)};
  }
};

namespace detail {

/// The equation of any Edwards curve, complete or not.
template <class F>
struct EdwardsEquation {
  using Element = ElementOf<F>;

  EdwardsEquation(F f, const EdwardsForm& form)
      : field(std::move(f)), a(field.from_integer(form.a)), d(field.from_integer(form.d)) {}

  /// y^2 as a numerator and a denominator.
  std::array<Element, 2> y_squared(const Element& x) const {
    const auto xx = square(term(field, x));
    const Term<F> one{field, field.one()};
    return {element(one - scaled(a, xx)), element(one - scaled(d, xx))};
  }

  ChoiceOf<F> contains(const Element& x, const Element& y) const {
    const auto [numerator, denominator] = y_squared(x);
    return equal(field, field.mul(field.sqr(y), denominator), numerator);
  }

  F field;
  Element a, d;
};

}  // namespace detail

namespace formula {

/// Formulas may use `field`, the coefficients `a` and `d`, and `contains`.
template <class F>
class Equation<F, EdwardsForm> : public detail::EdwardsEquation<F> {
 public:
  Equation(F f, const EdwardsForm& form) : Equation::EdwardsEquation(std::move(f), form) {
    if (!form.is_complete(this->field.modulus())) {
      throw std::invalid_argument("Edwards coordinates need a square a and a non-square d");
    }
  }
};

}  // namespace formula
}  // namespace parcurve
