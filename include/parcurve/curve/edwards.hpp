#pragma once

#include <string_view>

#include "parcurve/curve/montgomery.hpp"

namespace parcurve {

/// a x^2 + y^2 = 1 + d x^2 y^2, the twisted Edwards form. Its neutral element is (0, 1).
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

namespace formula {

template <class F>
class Equation<F, EdwardsForm> {
 public:
  using Element = ElementOf<F>;

  Equation(F f, const EdwardsForm& form)
      : field(std::move(f)), a(field.from_integer(form.a)), d(field.from_integer(form.d)) {
    if (!form.is_complete(field.modulus())) {
      throw std::invalid_argument("Edwards coordinates need a square a and a non-square d");
    }
  }

  ChoiceOf<F> contains(const Element& x, const Element& y) const {
    const auto xx = square(term(field, x));
    const auto yy = square(term(field, y));
    return detail::equal(field, element(scaled(a, xx) + yy), element(scaled(d, xx * yy) + One{}));
  }

  F field;
  Element a, d;
};

}  // namespace formula
}  // namespace parcurve
