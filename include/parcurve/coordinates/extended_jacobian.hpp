#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// (X : Y : ZZ : ZZZ) stands for (X / ZZ, Y / ZZZ), where ZZ^3 = ZZZ^2. It is a Jacobian point that keeps the
/// square and the cube of Z in place of Z.
struct ExtendedJacobian {
  static constexpr std::string_view name = "xyzz";
};

namespace formula {

/// The Jacobian law, less the products that raise Z to its powers. No product of a doubling waits for the
/// square of Z, so on four multipliers it takes three levels, if products by constants are free.
///
/// cost: weierstrass xyzz: double 5M 5S 1D; add 12M 2S; mixed 8M 2S
/// cost: tripling xyzz: double 6M 4S 2D; add 12M 2S 1D; mixed 8M 2S 1D
template <CubicForm Form>
  requires(!Form::has_b)
struct Formulas<ExtendedJacobian, Form> : CubicFormulas<4> {
  static constexpr Traits traits{};

  template <class F>
  static Point<F> lift(const Equation<F, Form>& curve, const ElementOf<F>& x, const ElementOf<F>& y) {
    return {x, y, curve.field.one(), curve.field.one()};
  }

  template <class F>
  static ElementOf<F> denominator(const Equation<F, Form>& /*curve*/, const Point<F>& p) {
    return p[3];
  }

  /// ZZ / ZZZ is 1 / Z, so one inverse serves both coordinates.
  template <class F>
  static std::array<ElementOf<F>, 2> to_affine(const Equation<F, Form>& curve, const Point<F>& p,
                                               const ElementOf<F>& inverse) {
    const F& f = curve.field;
    return {f.mul(p[0], f.sqr(f.mul(p[2], inverse))), f.mul(p[1], inverse)};
  }

  template <class F>
  static Point<F> twice(const Equation<F, Form>& curve, const Point<F>& p) {
    const auto [x, y, zz, zzz] = terms<4>(curve.field, p);
    const auto w = curve.derivative(x, zz);
    const auto yy = times<2>(square(y));
    const auto vv = times<2>(yy);
    const auto zz3 = vv * zz;
    const auto s = x * vv;
    const auto x3 = curve.b_square_minus(w, times<2>(s) + curve.times_a2(zz3));
    return {element(x3), element(w * (s - x3) - times<2>(square(yy))), element(zz3),
            element(times<2>(y * zzz) * vv)};
  }

  template <class F>
  static Point<F> add(const Equation<F, Form>& curve, const Point<F>& p, const auto& q) {
    const auto [x1, y1, zz1, zzz1] = terms<4>(curve.field, p);
    const auto [x2, y2, zz2, zzz2] = terms<4>(curve.field, q);
    const auto u1 = x1 * zz2;
    const auto s1 = y1 * zzz2;
    const auto v = x2 * zz1 - u1;
    const auto u = y2 * zzz1 - s1;
    const auto vv = square(v);
    const auto vvv = v * vv;
    const auto r = u1 * vv;
    const auto zz3 = zz1 * zz2 * vv;
    const auto x3 = curve.b_square_minus(u, vvv + times<2>(r) + curve.times_a2(zz3));
    return {element(x3), element(u * (r - x3) - s1 * vvv), element(zz3), element(zzz1 * zzz2 * vvv)};
  }
};

}  // namespace formula
}  // namespace parcurve
