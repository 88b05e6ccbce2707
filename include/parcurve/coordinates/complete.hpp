#pragma once

#include "parcurve/coordinates/homogeneous.hpp"

namespace parcurve {

/// Homogeneous coordinates with one addition law for equal, opposite and infinite inputs. It fails only when
/// P - Q has order 2, so it is for groups of odd order.
struct CompleteHomogeneous : Homogeneous {
  static constexpr std::string_view name = "complete";
  static constexpr bool needs_odd_order = true;
};

namespace formula {

/// The law of Bosma and Lenstra, "Complete systems of two addition laws for elliptic curves" (1995).
///
/// cost: weierstrass complete: double 8M 3S 5D; add 12M 5D; mixed 11M 5D
/// cost: montgomery complete: double 8M 3S 5D; add 12M 5D; mixed 11M 5D
/// cost: tripling complete: double 8M 3S 3D; add 12M 3D; mixed 11M 3D
template <CubicForm Form>
struct Formulas<CompleteHomogeneous, Form> : CubicFormulas<3>, detail::Xyz<Homogeneous> {
  static constexpr Traits traits{.complete = true, .odd_order_only = CompleteHomogeneous::needs_odd_order};

  template <class F>
  static Triple<F> twice(const Equation<F, Form>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    return law<true>(curve, square(x), square(y), square(z), times<2>(x * y), times<2>(x * z),
                     times<2>(y * z));
  }

  template <class F>
  static Triple<F> add(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto xx = x1 * x2;
    const auto yy = y1 * y2;
    const auto zz = z1 * z2;
    return law<false>(curve, xx, yy, zz, (x1 + y1) * (x2 + y2) - xx - yy, (x1 + z1) * (x2 + z2) - xx - zz,
                      (y1 + z1) * (y2 + z2) - yy - zz);
  }

 private:
  /// The three sums in which the coefficients occur.
  static auto sums(const auto& curve, const auto& xx, const auto& xz, const auto& zz) {
    if constexpr (std::is_same_v<Form, TriplingForm>) {
      return std::tuple{curve.times_a2(xx + times<2>(xz) + times<3>(zz)),
                        times<3>(xx) + curve.times_a2(xz + times<2>(zz)),
                        curve.times_a2(times<2>(xx) + times<3>(xz))};
    } else if constexpr (std::is_same_v<Form, MontgomeryForm>) {
      return std::tuple{curve.times_a2(xx) + xz, times<3>(xx) + curve.times_a2(xz) + zz, xx - zz};
    } else {
      const auto a4_zz = scaled(curve.a4, zz);
      const auto a6_zz = scaled(curve.a6, zz);
      const auto a2_xz = curve.times_a2(xz);
      return std::tuple{settle(scaled(curve.a4, xz) + times<3>(a6_zz) + curve.times_a2(xx)),
                        settle(times<3>(xx) + a4_zz + a2_xz),
                        settle(scaled(curve.a4, xx - a4_zz) + times<3>(scaled(curve.a6, xz)) +
                               curve.times_a2(times<4>(a6_zz)))};
    }
  }

  template <bool Doubling, class F>
  static Triple<F> law(const Equation<F, Form>& curve, const auto& xx, const auto& yy, const auto& zz,
                       const auto& xy, const auto& xz, const auto& yz) {
    const auto [s, t, w] = sums(curve, xx, xz, zz);
    const auto e = curve.times_b(yy);
    const auto u = e - s;
    const auto v = e + s;
    const auto z3 = Doubling ? settle(times<4>(e * yz)) : settle(yz * v + xy * t);
    return {element(curve.times_b(xy * u - yz * w)), element(u * v + t * w), element(curve.times_b(z3))};
  }
};

}  // namespace formula
}  // namespace parcurve
