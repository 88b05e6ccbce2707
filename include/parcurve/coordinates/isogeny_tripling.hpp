#pragma once

#include "parcurve/curve/tripling.hpp"

namespace parcurve::detail {

/// 3P in Jacobian coordinates as two 3-isogenies (Doche, Icart and Kohel, "Efficient scalar multiplication by
/// isogeny decompositions", 2006). Right for every point.
template <class F>
Triple<F> triple_by_isogenies(const Equation<F, TriplingForm>& curve, const Triple<F>& p) {
  const auto [x, y, z] = terms(curve.field, p);
  const auto yy = square(y);
  const auto zz = square(z);
  const auto b = scaled(curve.a2_third, zz) * square(x + times<3>(zz));
  const auto xt = yy + b;
  const auto yt = y * (yy - times<3>(b));
  const auto zt = x * z;
  const auto zzt = square(zt);
  const auto e = scaled(curve.a2_third, zzt);
  const auto c = times<3>(e * square(times<4>(e) - times<9>(zzt) - xt));
  const auto yyt = square(yt);
  return {element(yyt - c), element(yt * (yyt + times<3>(c))), element(times<3>(xt * zt))};
}

}  // namespace parcurve::detail
