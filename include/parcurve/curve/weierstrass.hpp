#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// y^2 = x^3 + a x + b.
struct WeierstrassForm {
  static constexpr std::string_view name = "weierstrass";
  static constexpr bool has_b = false;
  static constexpr bool has_a2 = false;

  mpz_class a, b;

  Cubic cubic() const { return {1, 0, a, b}; }
};

/// An isomorphism from a cubic to a short Weierstrass curve: (x, y) goes to (x_scale x + x_shift, y_scale y).
struct WeierstrassMap {
  mpz_class p;
  WeierstrassForm image;
  mpz_class x_scale, x_shift, y_scale;

  /// `u` picks among the isomorphic images: it multiplies a by u^4 and b by u^6.
  WeierstrassMap(const mpz_class& modulus, const Cubic& c, const mpz_class& u = 1) : p(modulus) {
    x_scale = detail::residue(c.b * u * u, p);
    y_scale = detail::residue(x_scale * c.b * u, p);
    x_shift = detail::residue(x_scale * c.a2 * detail::inverse_vartime(3, p), p);
    const mpz_class linear = c.a4 * x_scale * x_scale;
    image.a = detail::residue(linear - 3 * x_shift * x_shift, p);
    image.b =
        detail::residue(c.a6 * x_scale * x_scale * x_scale + x_shift * (2 * x_shift * x_shift - linear), p);
  }

  template <Field F>
  AffinePoint<F> forward(const F& f, const AffinePoint<F>& point) const {
    return {f.add(f.mul(point.x, f.from_integer(x_scale)), f.from_integer(x_shift)),
            f.mul(point.y, f.from_integer(y_scale)), point.infinity};
  }

  template <Field F>
  AffinePoint<F> backward(const F& f, const AffinePoint<F>& point) const {
    return {
        f.mul(f.sub(point.x, f.from_integer(x_shift)), f.from_integer(detail::inverse_vartime(x_scale, p))),
        f.mul(point.y, f.from_integer(detail::inverse_vartime(y_scale, p))), point.infinity};
  }
};

}  // namespace parcurve
