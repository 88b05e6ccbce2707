#pragma once

#include <string_view>

#include "parcurve/coordinates/isogeny_tripling.hpp"

namespace parcurve {

/// (X : Y : Z) stands for (X / Z, Y / Z^2).
struct LopezDahab {
  static constexpr std::string_view name = "lopez-dahab";
  static constexpr int x_power = 1;
  static constexpr int y_power = 2;
};

namespace formula {

/// The chord-and-tangent law with denominators cleared.
///
/// cost: weierstrass lopez-dahab: double 7M 5S 1D; add 12M 5S; mixed 9M 4S
/// cost: montgomery lopez-dahab: double 8M 4S 4D; add 12M 5S 2D; mixed 9M 4S 2D
/// cost: tripling lopez-dahab: double 8M 4S 2D; add 12M 5S 1D; mixed 9M 4S 1D; triple 9M 7S 2D
template <CubicForm Form>
struct Formulas<LopezDahab, Form> : CubicFormulas<3>, detail::Xyz<LopezDahab> {
  static constexpr Traits traits{.triple = std::is_same_v<Form, TriplingForm>};

  template <class F>
  static Triple<F> twice(const Equation<F, Form>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto w = curve.derivative(x, z);
    const auto e = curve.times_b(y);
    const auto ee = square(e);
    const auto b = times<4>(x * ee);
    const auto z3 = times<4>(ee * z);
    const auto x3 = curve.times_b(square(w)) * z - curve.times_a2(z3) - times<2>(b);
    const auto y3 = times<2>(e * z * w * (b - x3)) - times<16>(y * square(ee));
    return {element(x3), element(y3), element(z3)};
  }

  template <class F>
  static Triple<F> add(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto u1 = x1 * z2;
    const auto u2 = x2 * z1;
    const auto s1 = y1 * square(z2);
    const auto u = y2 * square(z1) - s1;
    const auto v = u2 - u1;
    const auto c = v * (z1 * z2);
    const auto e = v * c;
    const auto z3 = square(c);
    const auto r = u1 * e;
    const auto x3 = curve.b_square_minus(u, r + u2 * e + curve.times_a2(z3));
    return {element(x3), element(u * c * (r - x3) - s1 * square(e)), element(z3)};
  }

  template <class F>
    requires std::same_as<Form, TriplingForm>
  static Triple<F> triple(const Equation<F, Form>& curve, const Triple<F>& p) {
    const F& f = curve.field;
    const Triple<F> q = detail::triple_by_isogenies(curve, {f.mul(p[0], p[2]), f.mul(p[1], p[2]), p[2]});
    return {q[0], f.mul(q[1], q[2]), f.sqr(q[2])};
  }
};

}  // namespace formula
}  // namespace parcurve
