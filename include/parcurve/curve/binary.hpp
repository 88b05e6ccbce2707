#pragma once

#include <string_view>

#include "parcurve/curve/point.hpp"

namespace parcurve {

/// The form y^2 + x y = x^3 + a x^2 + b over GF(2^m). The coefficients are polynomials, one bit a term.
struct BinaryForm {
  static constexpr std::string_view name = "binary";

  mpz_class a, b;
};

namespace formula {

template <class F>
class Equation<F, BinaryForm> {
 public:
  using Element = ElementOf<F>;

  Equation(F f, const BinaryForm& form)
      : field(std::move(f)),
        a(field.from_integer(form.a)),
        b(field.from_integer(form.b)),
        slope_factor(field.one()),
        form_(form) {}

  /// sum + a x. The standard curves have a = 0 or 1, which costs no product.
  Term<F> plus_a_times(const AnyTerm auto& sum, const AnyTerm auto& x) const {
    if (form_.a == 0) return settle(sum);
    return form_.a == 1 ? sum + x : sum + scaled(a, x);
  }
  Term<F> times_b(const AnyTerm auto& x) const { return form_.b == 1 ? settle(x) : scaled(b, x); }

  ChoiceOf<F> contains(const Element& px, const Element& py) const {
    const auto x = term(field, px);
    const auto y = term(field, py);
    return field.is_zero(element(y * (x + y) + square(x) * (x + term(field, a)) + term(field, b)));
  }

  F field;
  Element a, b, slope_factor;

 private:
  BinaryForm form_;
};

}  // namespace formula
}  // namespace parcurve
