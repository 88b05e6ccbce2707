#pragma once

#include <parcurve/parts.hpp>

/// Jacobian (X, Y, Z) with a Z^4 beside them, which a doubling then need not compute.
struct ModifiedJacobian {};

template <>
struct parcurve::formula::Formulas<ModifiedJacobian, parcurve::WeierstrassForm> : CubicFormulas<4>,
                                                                                  PowersOfZ<2, 3> {
  static constexpr Traits traits{};
  template <class F>
  using Curve = Equation<F, WeierstrassForm>;

  template <class F>
  static Point<F> lift(const Curve<F>& curve, const ElementOf<F>& x, const ElementOf<F>& y) {
    return {x, y, curve.field.one(), curve.a4};
  }

  template <class F>
  static Point<F> twice(const Curve<F>& curve, const Point<F>& p) {
    const auto [x, y, z, az4] = terms<4>(curve.field, p);
    const auto yy = square(y);
    const auto s = times<4>(x * yy);
    const auto u = times<8>(square(yy));
    const auto rise = times<3>(square(x)) + az4;
    const auto x3 = square(rise) - times<2>(s);
    return {element(x3), element(rise * (s - x3) - u), element(times<2>(y * z)), element(times<2>(u * az4))};
  }

  template <class F, class Q>
  static Point<F> add(const Curve<F>& curve, const Point<F>& p, const Q& q) {
    const auto [x, y, z] = Formulas<Jacobian, WeierstrassForm>::add(curve, {p[0], p[1], p[2]}, q);
    return {x, y, z, element(scaled(curve.a4, square(square(term(curve.field, z)))))};
  }
};
