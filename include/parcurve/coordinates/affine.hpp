#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// (x, y), with one inversion in each operation. Z is 1, or 0 for infinity.
struct Affine {
  static constexpr std::string_view name = "affine";
  static constexpr int x_power = 0;
  static constexpr int y_power = 0;
};

namespace detail {

/// The chord-and-tangent law, cut at its division so that a batch can share one inversion. Slopes supplies
/// the parts that depend on the form.
template <class Slopes>
struct ChordAndTangent {
  template <class F, class Form>
  static auto chord_run(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    return difference(curve.field, std::get<0>(terms(curve.field, q)).value, p[0]);
  }

  /// `inverse` is 1 / chord_run.
  template <class F, class Form>
  static void chord_slope(const Equation<F, Form>& curve, ElementOf<F>& slope, const Triple<F>& p,
                          const auto& q, const ElementOf<F>& inverse) {
    const F& f = curve.field;
    store_product(slope, term(f, inverse), difference(f, std::get<1>(terms(f, q)).value, p[1]));
  }

  /// p = 2p, given slope_factor / tangent_run. The run must not be zero.
  template <class F, class Form>
  static void double_by(const Equation<F, Form>& curve, Triple<F>& p, const ElementOf<F>& quotient) {
    Term<F> rise{curve.field, {}};
    Slopes::tangent_rise(curve, rise.value, p);
    const auto slope = rise * term(curve.field, quotient);
    Slopes::third_point(curve, p, term(curve.field, p[0]), slope);
  }

  /// p = p + q, given 1 / chord_run. The run must not be zero.
  template <class F, class Form>
  static void add_by(const Equation<F, Form>& curve, Triple<F>& p, const auto& q,
                     const ElementOf<F>& inverse) {
    ElementOf<F> slope;
    chord_slope(curve, slope, p, q, inverse);
    Slopes::third_point(curve, p, std::get<0>(terms(curve.field, q)), term(curve.field, slope));
  }

  /// As double_by, but for any point; the quotient is zero if the run is.
  template <class F, class Form>
  static Triple<F> twice(const Equation<F, Form>& curve, Triple<F> p, const ElementOf<F>& quotient) {
    double_by(curve, p, quotient);
    assign_where_zero(curve.field, quotient, p[2], curve.field.zero());
    return p;
  }

  /// As add_by, but for any finite points; the inverse is zero if the run is.
  template <class F, class Form>
  static Triple<F> add(const Equation<F, Form>& curve, Triple<F> p, const auto& q,
                       const ElementOf<F>& inverse) {
    const F& f = curve.field;
    const Triple<F> vertical{f.sub(std::get<1>(terms(f, q)).value, p[1]), f.zero(), f.zero()};
    add_by(curve, p, q, inverse);
    for (std::size_t i = 0; i < p.size(); ++i) assign_where_zero(f, inverse, p[i], vertical[i]);
    return p;
  }

  template <class F, class Form>
  static Triple<F> twice(const Equation<F, Form>& curve, const Triple<F>& p) {
    const Term<F> inverse{curve.field, curve.field.inv(element(Slopes::tangent_run(curve, p)))};
    return twice(curve, p, Slopes::times_slope_factor(curve, inverse).value);
  }

  template <class F, class Form>
  static Triple<F> add(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    return add(curve, p, q, curve.field.inv(element(chord_run(curve, p, q))));
  }
};

}  // namespace detail

namespace formula {

/// cost: weierstrass affine: double 1I 2M 2S 1D; add 1I 2M 1S; mixed 1I 2M 1S
/// cost: montgomery affine: double 1I 2M 2S 3D; add 1I 2M 1S 1D; mixed 1I 2M 1S 1D
/// cost: tripling affine: double 1I 2M 2S 2D; add 1I 2M 1S; mixed 1I 2M 1S
template <CubicForm Form>
struct Formulas<Affine, Form>
    : CubicFormulas<3>, detail::Xyz<Affine>, detail::ChordAndTangent<Formulas<Affine, Form>> {
  static constexpr Traits traits{.affine = true};

  template <class F>
  static auto tangent_run(const Equation<F, Form>& curve, const Triple<F>& p) {
    return term(curve.field, p[1]);
  }

  template <class F>
  static void tangent_rise(const Equation<F, Form>& curve, ElementOf<F>& rise, const Triple<F>& p) {
    const auto x = term(curve.field, p[0]);
    if constexpr (Form::has_a2) {
      detail::store_square(rise, x, scaled(curve.minus_a2_part, x) + term(curve.field, curve.minus_a4_part));
    } else {
      detail::store_square(rise, x, term(curve.field, curve.minus_a4_part));
    }
  }

  template <class F>
  static Term<F> times_slope_factor(const Equation<F, Form>& curve, const Term<F>& a) {
    return scaled(curve.slope_factor, a);
  }

  template <class F>
  static void third_x(const Equation<F, Form>& curve, ElementOf<F>& x3, const AnyTerm auto& x1,
                      const AnyTerm auto& x2, const AnyTerm auto& slope) {
    if constexpr (Form::has_a2 || Form::has_b) {
      x3 = curve.b_square_minus(slope, x1 + x2 + term(curve.field, curve.a2)).value;
    } else {
      detail::store_square(x3, slope, x1, x2);
    }
  }

  /// Turns back_factor / (x(P) - x(P + Q)) into the slope from P to P + Q, given the slope from P to Q.
  static void slope_back(const auto& curve, auto& quotient, const auto& p, const auto& slope) {
    detail::store_product(quotient, term(curve.field, p[1]), term(curve.field, quotient), slope);
  }
  static auto back_factor(const auto& f) { return f.add(f.one(), f.one()); }

  /// Moves p to the sum of p and the point at x2 on the line of this slope.
  template <class F>
  static void third_point(const Equation<F, Form>& curve, Triple<F>& p, const AnyTerm auto& x2,
                          const AnyTerm auto& slope) {
    ElementOf<F> x3;
    third_x(curve, x3, term(curve.field, p[0]), x2, slope);
    move_along(curve, p, x3, slope);
  }
  /// The same, given the sum's x.
  template <class F>
  static void move_along(const Equation<F, Form>& curve, Triple<F>& p, const ElementOf<F>& x3,
                         const AnyTerm auto& slope) {
    const F& f = curve.field;
    detail::store_product(p[1], slope, detail::difference(f, p[0], x3), term(f, p[1]));
    p[0] = x3;
  }
};

}  // namespace formula
}  // namespace parcurve
