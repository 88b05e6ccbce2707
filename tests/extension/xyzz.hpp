#pragma once

#include <parcurve/parts.hpp>

/// (X, Y, ZZ, ZZZ) stands for (X / ZZ, Y / ZZZ), where ZZ^3 = ZZZ^2.
struct Xyzz {};

template <>
struct parcurve::formula::Formulas<Xyzz, parcurve::WeierstrassForm> : CubicFormulas<4> {
  static constexpr Traits traits{};
  template <class F>
  using Curve = Equation<F, WeierstrassForm>;

  template <class F>
  static Point<F> lift(const Curve<F>& curve, const ElementOf<F>& x, const ElementOf<F>& y) {
    return {x, y, curve.field.one(), curve.field.one()};
  }

  template <class F>
  static ElementOf<F> denominator(const Curve<F>& /*curve*/, const Point<F>& p) {
    return p[3];
  }

  template <class F>
  static std::array<ElementOf<F>, 2> to_affine(const Curve<F>& curve, const Point<F>& p,
                                               const ElementOf<F>& inverse) {
    const auto [x, y, zz] = terms(curve.field, p);
    const auto over_zzz = term(curve.field, inverse);
    return {element(x * square(zz * over_zzz)), element(y * over_zzz)};
  }

  template <class F>
  static Point<F> twice(const Curve<F>& curve, const Point<F>& p) {
    const auto [x, y, zz, zzz] = terms<4>(curve.field, p);
    const auto run = times<2>(y);
    const auto run2 = square(run);
    const auto run3 = run * run2;
    const auto rise = times<3>(square(x)) + scaled(curve.a4, square(zz));
    const auto s = x * run2;
    const auto x3 = square(rise) - times<2>(s);
    return {element(x3), element(rise * (s - x3) - run3 * y), element(run2 * zz), element(run3 * zzz)};
  }

  /// q is a Point or an AffinePoint.
  template <class F>
  static Point<F> add(const Curve<F>& curve, const Point<F>& p, const auto& q) {
    const auto [x1, y1, zz1, zzz1] = terms<4>(curve.field, p);
    const auto [x2, y2, zz2, zzz2] = terms<4>(curve.field, q);
    const auto u = x1 * zz2;
    const auto v = y1 * zzz2;
    const auto run = x2 * zz1 - u;
    const auto rise = y2 * zzz1 - v;
    const auto run2 = square(run);
    const auto run3 = run * run2;
    const auto s = u * run2;
    const auto x3 = square(rise) - run3 - times<2>(s);
    return {element(x3), element(rise * (s - x3) - run3 * v), element(zz1 * zz2 * run2),
            element(zzz1 * zzz2 * run3)};
  }
};
