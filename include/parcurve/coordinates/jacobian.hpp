#pragma once

#include <string_view>

#include "parcurve/coordinates/isogeny_tripling.hpp"

namespace parcurve {

/// (X : Y : Z) stands for (X / Z^2, Y / Z^3).
struct Jacobian {
  static constexpr std::string_view name = "jacobian";
  static constexpr int x_power = 2;
  static constexpr int y_power = 3;
};

namespace formula {

/// The chord-and-tangent law with denominators cleared.
///
/// cost: weierstrass jacobian: double 3M 6S 1D; add 12M 4S; mixed 8M 3S
/// cost: montgomery jacobian: double 5M 5S 6D; add 12M 5S 2D; mixed 8M 4S 2D
/// cost: tripling jacobian: double 4M 6S 2D; add 12M 5S 1D; mixed 8M 4S 1D; triple 6M 6S 2D
template <CubicForm Form>
struct Formulas<Jacobian, Form> : CubicFormulas<3>, detail::Xyz<Jacobian> {
  static constexpr Traits traits{.triple = std::is_same_v<Form, TriplingForm>};

  /// A field that halves cheaply gets the same point with Z halved, and so X over 4 and Y over 8. That drops
  /// every `twofold`, and leaves 8 sums and halvings of 12.
  template <class F>
  static Triple<F> twice(const Equation<F, Form>& curve, const Triple<F>& p) {
    constexpr bool halved = fast_paths<F>.half;
    const auto twofold = []<class A>(A&& a) {
      if constexpr (halved) {
        return detail::unchanged(std::forward<A>(a));
      } else {
        return times<2>(a);
      }
    };
    const auto [x, y, z] = terms(curve.field, p);
    const auto w = [&](const auto& x1, const auto& z1) {
      if (!Form::has_a2 && curve.a4_is_zero) return curve.template derivative<halved>(x1, z1);
      return curve.template derivative<halved>(x1, square(z1));
    }(x, z);
    const auto yy = twofold(curve.times_b(square(y)));
    const auto ee = curve.times_b(yy);
    Triple<F> doubled;
    auto& [x3, y3, z3] = doubled;
    curve.store_b_product(z3, twofold(y), z);
    const auto s = twofold(x) * ee;
    curve.store_x(x3, w, term(curve.field, z3), s, s);
    const auto eeee = Form::has_b ? yy * ee : square(yy);
    detail::store_product(y3, w, detail::difference(curve.field, s.value, x3), twofold(eeee));
    return doubled;
  }

  template <class F>
  static Triple<F> add(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto zz1 = square(z1);
    const auto zz2 = square(z2);
    const auto u1 = x1 * zz2;
    const auto s1 = y1 * z2 * zz2;
    const auto v = product_minus(x2, zz1, u1);
    const auto u = product_minus(y2 * z1, zz1, s1);
    const auto vv = square(v);
    Triple<F> sum;
    auto& [x3, y3, z3] = sum;
    detail::store_product(z3, z1 * z2, v);
    const auto vvv = v * vv;
    const auto r = u1 * vv;
    curve.store_x(x3, u, term(curve.field, z3), vvv, r, r);
    detail::store_product(y3, u, detail::difference(curve.field, r.value, x3), s1 * vvv);
    return sum;
  }

  template <class F>
    requires std::same_as<Form, TriplingForm>
  static Triple<F> triple(const Equation<F, Form>& curve, const Triple<F>& p) {
    return detail::triple_by_isogenies(curve, p);
  }
};

}  // namespace formula
}  // namespace parcurve
