#pragma once

#include "parcurve/coordinates/affine.hpp"
#include "parcurve/coordinates/homogeneous.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/coordinates/lopez_dahab.hpp"
#include "parcurve/curve/binary.hpp"

/// The group law of binary curves: x3 = m^2 + m + x1 + x2 + a and y3 = m (x1 + x3) + x3 + y1, for a chord or
/// tangent of slope m, in each coordinate system.
namespace parcurve::detail {

template <class Coordinates>
struct BinaryFormulas : InfinityAtZero<3>, Xyz<Coordinates> {
  static constexpr Traits traits{.affine = std::is_same_v<Coordinates, Affine>};

  /// -(x, y) = (x, x + y).
  template <class F>
  static void negate_if(const Equation<F, BinaryForm>& curve, const ChoiceOf<F>& choice, Triple<F>& p) {
    const F& f = curve.field;
    assign_if(f, choice, p[1],
              f.add(p[1], Coordinates::x_power == Coordinates::y_power ? p[0] : f.mul(p[0], p[2])));
  }
};

}  // namespace parcurve::detail

namespace parcurve::formula {

/// cost: binary affine: double 1I 2M 2S; add 1I 2M 1S; mixed 1I 2M 1S
template <>
struct Formulas<Affine, BinaryForm> : detail::BinaryFormulas<Affine>,
                                      detail::ChordAndTangent<Formulas<Affine, BinaryForm>> {
  static auto tangent_run(const auto& curve, const auto& p) { return term(curve.field, p[0]); }
  static void tangent_rise(const auto& curve, auto& rise, const auto& p) {
    detail::store_square(rise, term(curve.field, p[0]), term(curve.field, p[1]));
  }
  static auto times_slope_factor(const auto& /*curve*/, const auto& a) { return a; }

  static void third_x(const auto& curve, auto& x3, const auto& x1, const auto& x2, const auto& slope) {
    detail::store_square(x3, slope, slope, x1, x2, term(curve.field, curve.a));
  }
  /// Here it is slope + 1 + x(P) / (x(P) + x(P + Q)).
  static void slope_back(const auto& curve, auto& quotient, const auto& p, const auto& slope) {
    const auto& f = curve.field;
    detail::store_product(quotient, term(f, p[0]), term(f, quotient), slope, term(f, f.one()));
  }
  static auto back_factor(const auto& f) { return f.one(); }

  template <class F>
  static void third_point(const Equation<F, BinaryForm>& curve, Triple<F>& p, const AnyTerm auto& x2,
                          const AnyTerm auto& slope) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto shift = square_minus(slope, slope, x2, term(curve.field, curve.a));
    p[0] = (shift + x1).value;
    detail::store_product(p[1], slope, shift, term(curve.field, p[0]), y1);
  }
};

/// cost: binary homogeneous: double 7M 3S 1D; add 14M 1S 1D; mixed 11M 1S 1D
template <>
struct Formulas<Homogeneous, BinaryForm> : detail::BinaryFormulas<Homogeneous> {
  template <class F>
  static Triple<F> twice(const Equation<F, BinaryForm>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto xx = square(x);
    const auto u = xx + y * z;
    const auto v = x * z;
    const auto vv = square(v);
    const auto n = curve.plus_a_times(u * (u + v), vv);
    return {element(v * n), element(square(xx) * v + (u + v) * n), element(v * vv)};
  }

  template <class F>
  static Triple<F> add(const Equation<F, BinaryForm>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto u1 = x1 * z2;
    const auto s1 = y1 * z2;
    const auto w = z1 * z2;
    const auto u = s1 + y2 * z1;
    const auto v = u1 + x2 * z1;
    const auto vv = square(v);
    const auto vvv = v * vv;
    const auto n = curve.plus_a_times(u * (u + v), vv) * w + vvv;
    return {element(v * n), element(vv * (u * u1 + v * s1) + (u + v) * n), element(vvv * w)};
  }
};

/// cost: binary jacobian: double 4M 5S 1D; add 14M 4S 1D; mixed 10M 3S 1D
template <>
struct Formulas<Jacobian, BinaryForm> : detail::BinaryFormulas<Jacobian> {
  template <class F>
  static Triple<F> twice(const Equation<F, BinaryForm>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto xx = square(x);
    const auto x4 = square(xx);
    const auto zz = square(z);
    const auto z3 = x * zz;
    const auto x3 = x4 + curve.times_b(square(square(zz)));
    return {element(x3), element(x4 * z3 + (xx + y * z + z3) * x3), element(z3)};
  }

  template <class F>
  static Triple<F> add(const Equation<F, BinaryForm>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto zz1 = square(z1);
    const auto zz2 = square(z2);
    const auto u1 = x1 * zz2;
    const auto s1 = y1 * z2 * zz2;
    const auto u = s1 + y2 * z1 * zz1;
    const auto v = u1 + x2 * zz1;
    const auto vv = square(v);
    const auto z3 = z1 * z2 * v;
    const auto x3 = curve.plus_a_times(u * (u + z3) + v * vv, square(z3));
    return {element(x3), element((u + z3) * x3 + vv * (u * u1 + v * s1)), element(z3)};
  }
};

/// The doubling and the mixed addition are López and Dahab's.
///
/// cost: binary lopez-dahab: double 3M 5S 2D; add 13M 6S 1D; mixed 8M 5S 1D
template <>
struct Formulas<LopezDahab, BinaryForm> : detail::BinaryFormulas<LopezDahab> {
  template <class F>
  static Triple<F> twice(const Equation<F, BinaryForm>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto xx = square(x);
    const auto zz = square(z);
    const auto z3 = xx * zz;
    const auto t = curve.times_b(square(zz));
    const auto x3 = square(xx) + t;
    return {element(x3), element(x3 * curve.plus_a_times(square(y) + t, z3) + t * z3), element(z3)};
  }

  template <class F, class Q>
  static Triple<F> add(const Equation<F, BinaryForm>& curve, const Triple<F>& p, const Q& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto u2 = x2 * z1;
    const auto s2 = y2 * square(z1);
    const auto u = y1 * square(z2) + s2;
    const auto v = x1 * z2 + u2;
    const auto c = z1 * z2 * v;
    const auto z3 = square(c);
    const auto e = u * c;
    const auto x3 = curve.plus_a_times(square(u) + e + square(v) * c, z3);
    if constexpr (std::is_same_v<Q, AffinePoint<F>>) {
      return {element(x3), element((e + z3) * (x3 + x2 * z3) + (x2 + y2) * square(z3)), element(z3)};
    } else {
      const auto vc = v * c;
      return {element(x3), element(e * (u2 * vc + x3) + x3 * z3 + s2 * square(vc)), element(z3)};
    }
  }
};

}  // namespace parcurve::formula
