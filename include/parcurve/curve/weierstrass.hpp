#pragma once

#include <string_view>

#include "parcurve/curve/cubic.hpp"

namespace parcurve {

/// The short Weierstrass form, y^2 = x^3 + a x + b.
struct WeierstrassForm {
  static constexpr std::string_view name = "weierstrass";
  static constexpr bool has_b = false;
  static constexpr bool has_a2 = false;

  mpz_class a, b;

  Cubic cubic() const { return {1, 0, a, b}; }
};

namespace detail {

/// (x, y) -> (x_scale x + x_shift, y_scale y), with the constants in a field.
template <class F>
class CoordinateChange {
 public:
  CoordinateChange(const F& f, const mpz_class& x_scale, const mpz_class& x_shift, const mpz_class& y_scale)
      : x_scale_(f.from_integer(x_scale)),
        x_shift_(f.from_integer(x_shift)),
        y_scale_(f.from_integer(y_scale)) {}

  /// The two directions of a WeierstrassMap.
  static CoordinateChange forward(const F& f, const auto& map) {
    return {f, map.x_scale, map.x_shift, map.y_scale};
  }
  static CoordinateChange backward(const F& f, const auto& map) {
    const mpz_class x_unscale = inverse_vartime(map.x_scale, map.p);
    return {f, x_unscale, residue(-map.x_shift * x_unscale, map.p), inverse_vartime(map.y_scale, map.p)};
  }

  ElementOf<F> x(const F& f, const ElementOf<F>& old) const { return f.add(f.mul(old, x_scale_), x_shift_); }
  ElementOf<F> y(const F& f, const ElementOf<F>& old) const { return f.mul(old, y_scale_); }
  AffinePoint<F> operator()(const F& f, const AffinePoint<F>& p) const {
    return {x(f, p.x), y(f, p.y), p.infinity};
  }

 private:
  ElementOf<F> x_scale_, x_shift_, y_scale_;
};

}  // namespace detail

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
    return detail::CoordinateChange<F>::forward(f, *this)(f, point);
  }

  template <Field F>
  AffinePoint<F> backward(const F& f, const AffinePoint<F>& point) const {
    return detail::CoordinateChange<F>::backward(f, *this)(f, point);
  }
};

}  // namespace parcurve
