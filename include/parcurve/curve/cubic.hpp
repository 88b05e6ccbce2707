#pragma once

#include "parcurve/curve/point.hpp"

namespace parcurve {

/// The equation b y^2 = x^3 + a2 x^2 + a4 x + a6 over GF(p), p > 3.
struct Cubic {
  mpz_class b, a2, a4, a6;
};

/// A form that is a cubic. `has_b` and `has_a2` are false where b is always 1 and a2 always 0.
template <class Form>
concept CubicForm = requires(const Form& form) {
  { form.cubic() } -> std::same_as<Cubic>;
  { Form::has_b } -> std::convertible_to<bool>;
  { Form::has_a2 } -> std::convertible_to<bool>;
};

namespace detail {

/// Whether a form's `derivative_tail(curve, x, z)` gives 2 a2 x + a4 z more cheaply than two constants do.
template <class Form>
inline constexpr bool has_derivative_tail = false;

}  // namespace detail

namespace formula {

/// Formulas may use `field`, the coefficients `b`, `a2`, `a4` and `a6`, and `contains`. The other members
/// serve the library's own formulas.
template <class F, CubicForm Form>
class Equation<F, Form> {
 public:
  using Element = ElementOf<F>;

  Equation(F f, const Form& form) : Equation(std::move(f), form.cubic()) {}

  template <AnyTerm A>
  auto times_b(A&& a) const {
    if constexpr (Form::has_b) {
      return scaled(b, a);
    } else {
      return detail::unchanged(std::forward<A>(a));
    }
  }

  auto times_a2([[maybe_unused]] const AnyTerm auto& a) const {
    if constexpr (Form::has_a2) {
      return scaled(a2, a);
    } else {
      return Zero{};
    }
  }

  auto square_times_a2([[maybe_unused]] const AnyTerm auto& a) const {
    if constexpr (Form::has_a2) {
      return scaled(a2, square(a));
    } else {
      return Zero{};
    }
  }

  /// out = b a c.
  void store_b_product(Element& out, const AnyTerm auto& a, const AnyTerm auto& c) const {
    if constexpr (Form::has_b) {
      out = scaled(b, a * c).value;
    } else {
      detail::store_product(out, a, c);
    }
  }

  /// out = b a^2 - a2 z^2 - c.... Only a field that would reduce their sum takes each c apart.
  void store_x(Element& out, const AnyTerm auto& a, const AnyTerm auto& z, const AnyTerm auto&... c) const {
    if constexpr (Form::has_a2 || Form::has_b) {
      out = b_square_minus(a, (c + ...) + square_times_a2(z)).value;
    } else if constexpr (fast_paths<F>.fused_products && !fast_paths<F>.lazy_sums) {
      detail::store_square(out, a, c...);
    } else {
      detail::store_square(out, a, (c + ...));
    }
  }

  /// b a^2 - c.
  auto b_square_minus(const AnyTerm auto& a, const AnyTerm auto& c) const {
    if constexpr (Form::has_b) {
      return settle(scaled(b, square(a)) - c);
    } else {
      return square_minus(a, c);
    }
  }

  /// 3 x^2 + 2 a2 x z + a4 z^2, the tangent's numerator at x/z, or half of that.
  template <bool Halved = false>
  Term<F> derivative(const AnyTerm auto& x, const AnyTerm auto& z) const {
    const auto part = [](const auto& a) {
      if constexpr (Halved) {
        return detail::half(a);
      } else {
        return settle(a);
      }
    };
    const auto three_parts = [&](const auto& a) {
      if constexpr (Halved) {
        return Term<F>{field, field.add(a.value, part(a).value)};
      } else {
        return settle(times<3>(a));
      }
    };
    if constexpr (detail::has_derivative_tail<Form>) {
      return part(times<3>(square(x)) + z * Form::derivative_tail(*this, x, z));
    } else if constexpr (Form::has_a2) {
      return part(times<3>(square(x)) + z * (times<2>(scaled(a2, x)) + scaled(a4, z)));
    } else {
      if (a4_is_zero) return three_parts(square(x));
      if (a4_is_minus_three) return three_parts((x - z) * (x + z));
      return part(times<3>(square(x)) + scaled(a4, square(z)));
    }
  }

  Element right_side(const Element& x) const {
    const auto t = term(field, x);
    return element(((t + term(field, a2)) * t + term(field, a4)) * t + term(field, a6));
  }

  ChoiceOf<F> contains(const Element& x, const Element& y) const {
    return detail::equal(field, element(times_b(square(term(field, y)))), right_side(x));
  }

  F field;
  Element b, a2, a4, a6;
  /// The tangent's slope is slope_factor (x^2 - minus_a2_part x - minus_a4_part) / y.
  Element slope_factor, minus_a2_part, minus_a4_part;
  Element a2_third;
  bool a4_is_zero;
  bool a4_is_minus_three;

 private:
  Equation(F f, const Cubic& c)
      : field(std::move(f)),
        b(field.from_integer(c.b)),
        a2(field.from_integer(c.a2)),
        a4(field.from_integer(c.a4)),
        a6(field.from_integer(c.a6)),
        slope_factor(fraction(3, 2 * c.b)),
        minus_a2_part(fraction(-2 * c.a2, 3)),
        minus_a4_part(fraction(-c.a4, 3)),
        a2_third(fraction(c.a2, 3)),
        a4_is_zero(c.a4 % field.modulus() == 0),
        a4_is_minus_three((c.a4 + 3) % field.modulus() == 0) {
    if (field.modulus() <= 3) throw std::invalid_argument("this curve form needs a prime above 3");
  }

  Element fraction(const mpz_class& numerator, const mpz_class& denominator) const {
    return field.from_integer(numerator * detail::inverse_vartime(denominator, field.modulus()));
  }
};

/// A base for formulas on a cubic, whose points are Size coordinates: a multiple of y second, and third one
/// that is zero at infinity. It has `size`, `Point<F>`, `infinity`, `is_infinity` and `negate_if`.
template <std::size_t Size>
struct CubicFormulas : detail::InfinityAtZero<Size> {
  template <class F, class Form>
  static void negate_if(const Equation<F, Form>& curve, const ChoiceOf<F>& choice,
                        std::array<ElementOf<F>, Size>& p) {
    detail::assign_if(curve.field, choice, p[1], detail::negated(curve.field, p[1]));
  }
};

}  // namespace formula
}  // namespace parcurve
