#pragma once

#include <string_view>

#include "parcurve/coordinates/isogeny_tripling.hpp"
#include "parcurve/curve/montgomery.hpp"

namespace parcurve {

/// (X : Y : Z) stands for (X / Z, Y / Z).
struct Homogeneous {
  static constexpr std::string_view name = "homogeneous";
  static constexpr int x_power = 1;
  static constexpr int y_power = 1;
};

namespace formula {

/// The chord-and-tangent law with denominators cleared. `twice_wide` spends one more product to shorten the
/// chain of products that wait for each other; a parallel executor takes it where that saves a level.
///
/// cost: weierstrass homogeneous: double 6M 5S 1D; add 12M 2S; mixed 9M 2S
/// cost: montgomery homogeneous: double 7M 3S 2D; add 12M 2S 2D; mixed 9M 2S 2D
/// cost: tripling homogeneous: double 7M 4S 2D; add 12M 2S 1D; mixed 9M 2S 1D; triple 10M 8S 2D
template <CubicForm Form>
struct Formulas<Homogeneous, Form> : CubicFormulas<3>, detail::Xyz<Homogeneous> {
  static constexpr Traits traits{.triple = std::is_same_v<Form, TriplingForm>, .twice_wide = true};

  template <class F>
  static Triple<F> twice(const Equation<F, Form>& curve, const Triple<F>& p) {
    return doubled<false>(curve, p);
  }
  template <class F>
  static Triple<F> twice_wide(const Equation<F, Form>& curve, const Triple<F>& p) {
    return doubled<true>(curve, p);
  }

  template <class F>
  static Triple<F> add(const Equation<F, Form>& curve, const Triple<F>& p, const auto& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto u1 = x1 * z2;
    const auto s1 = y1 * z2;
    const auto w = z1 * z2;
    const auto u = y2 * z1 - s1;
    const auto v = x2 * z1 - u1;
    const auto vv = square(v);
    const auto vvv = v * vv;
    const auto r = vv * u1;
    const auto a = (curve.times_b(square(u)) - curve.times_a2(vv)) * w - vvv - times<2>(r);
    return {element(v * a), element(u * (r - a) - vvv * s1), element(vvv * w)};
  }

  template <class F>
    requires std::same_as<Form, TriplingForm>
  static Triple<F> triple(const Equation<F, Form>& curve, const Triple<F>& p) {
    const F& f = curve.field;
    const Triple<F> q =
        detail::triple_by_isogenies(curve, {f.mul(p[0], p[2]), f.mul(p[1], f.sqr(p[2])), p[2]});
    return {f.mul(q[0], q[2]), q[1], f.mul(q[2], f.sqr(q[2]))};
  }

 private:
  template <bool Wide, class F>
  static Triple<F> doubled(const Equation<F, Form>& curve, const Triple<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto t = times<2>(y * z);
    const auto s = curve.times_b(t);
    if constexpr (std::is_same_v<Form, MontgomeryForm>) {
      // The curve's equation removes a product. Only the product by a2 makes a chain long.
      const auto xx = square(x);
      const auto zz = square(z);
      const auto xz = x * z;
      const auto w = xx - zz;
      const auto ww = square(w);
      const auto e = times<4>(xz) + curve.times_a2(xx + zz);
      const auto y3 = Wide ? element(w * ww + times<2>(w * xz * e)) : element(w * (ww + times<2>(xz * e)));
      return {element(s * ww), y3, element(s * (s * t))};
    } else {
      const auto w = curve.derivative(x, z);
      const auto ss = square(s);
      const auto r = y * s;
      const auto b = times<2>(curve.times_b(Wide ? x * y * s : x * r));
      const auto h = curve.b_square_minus(w, times<2>(b) + curve.times_a2(ss));
      return {element(s * h), element(w * (b - h) - times<2>(curve.times_b(square(r)))), element(s * ss)};
    }
  }
};

}  // namespace formula
}  // namespace parcurve
