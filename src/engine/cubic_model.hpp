#pragma once

#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/curve/weierstrass.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {

Cubic cubic_of(const CurveParameters& curve);

/// The map to the isomorphic short Weierstrass curve that is cheapest to work on: a = -3 if there is one.
WeierstrassMap cheapest_weierstrass_map(const mpz_class& p, const Cubic& cubic);

/// A model ties the points that users see to the curve on which an engine works. This one is for cubics.
template <class F>
class CubicModel {
  using Element = ElementOf<F>;

 public:
  using Form = WeierstrassForm;
  using Coordinates = Jacobian;
  using Points = std::span<Triple<F>>;

  CubicModel(const F& f, const CurveParameters& curve)
      : CubicModel(f, cheapest_weierstrass_map(curve.modulus, cubic_of(curve))) {}

  CubicModel(const F& f, const WeierstrassMap& map)
      : form_(map.image),
        working_(f, form_),
        root_(f),
        x_scale_(f.from_integer(map.x_scale)),
        x_shift_(f.from_integer(map.x_shift)),
        y_scale_(f.from_integer(map.y_scale)),
        x_unscale_(f.inv(x_scale_)),
        y_unscale_(f.inv(y_scale_)) {}

  const Form& form() const { return form_; }

  /// Sets each y to a solution for its x, if there is one.
  void solve(Points points) const {
    for (auto& p : points) p[1] = f().mul(root_(f(), working_.right_side(working_x(p))), y_unscale_);
  }
  Element other_y(const Triple<F>& p) const { return negated(f(), p[1]); }
  ChoiceOf<F> contains(const Triple<F>& p) const {
    return working_.contains(working_x(p), f().mul(p[1], y_scale_));
  }

  /// Replaces each y by the element whose lowest bit a compressed point carries.
  void to_sign_carriers(Points /*points*/) const {}

  void enter(Points points) const {
    for (auto& p : points) p = {working_x(p), f().mul(p[1], y_scale_), p[2]};
  }
  void leave(Points points) const {
    for (auto& p : points)
      p = {f().mul(f().sub(p[0], x_shift_), x_unscale_), f().mul(p[1], y_unscale_), p[2]};
  }

 private:
  const F& f() const { return working_.field; }
  Element working_x(const Triple<F>& p) const { return f().add(f().mul(p[0], x_scale_), x_shift_); }

  Form form_;
  Equation<F, Form> working_;
  SquareRoot<F> root_;
  Element x_scale_, x_shift_, y_scale_, x_unscale_, y_unscale_;
};

}  // namespace parcurve::detail
