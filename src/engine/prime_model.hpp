#pragma once

#include <optional>

#include "engine/forms.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {

/// The map to the isomorphic short Weierstrass curve that is cheapest to work on: a = -3 if there is one.
WeierstrassMap cheapest_weierstrass_map(const mpz_class& p, const Cubic& cubic);

/// An Edwards curve's points, as users see them, and the map to the Montgomery curve that holds the same
/// group.
template <class F>
class EdwardsModel {
  using Element = ElementOf<F>;

 public:
  /// With the scale c, the equation is a x^2 + y^2 = c^2 + (d / c^2) x^2 y^2.
  EdwardsModel(const F& f, const CurveParameters& curve)
      : a_(f.from_integer(curve.a)),
        c_(f.from_integer(curve.edwards_scale)),
        d_(f.mul(f.from_integer(curve.b), f.inv(f.sqr(c_)))) {}

  /// y^2 as a fraction.
  std::pair<Element, Element> y_squared(const F& f, const Element& x) const {
    return {f.sub(f.sqr(c_), f.mul(a_, f.sqr(x))), f.sub(f.one(), f.mul(d_, f.sqr(x)))};
  }
  ChoiceOf<F> is_neutral(const F& f, const Triple<F>& p) const { return equal(f, p[1], c_); }

  /// (u, v) = (c + y) / (c - y) (1, c / x). The point of order 2 has x = 0 and goes to (0, 0) by itself.
  void to_montgomery(const F& f, std::span<Triple<F>> points) const {
    SecretVector<Element> inverses;
    for (const auto& p : points) inverses.push_back(f.mul(f.sub(c_, p[1]), p[0]));
    invert_all(f, inverses, f.one());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Element common = f.mul(f.add(c_, points[i][1]), inverses[i]);
      points[i] = {f.mul(common, points[i][0]), f.mul(common, c_), points[i][2]};
    }
  }

  /// (x, y) = c (u / v, (u - 1) / (u + 1)). A point with no such coordinates, which only an incomplete curve
  /// has, becomes (0, 0), which is on no Edwards curve.
  void from_montgomery(const F& f, std::span<Triple<F>> points) const {
    SecretVector<Element> inverses;
    for (const auto& p : points) inverses.push_back(f.mul(p[1], f.add(p[0], f.one())));
    invert_all(f, inverses, c_);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto [u, v, z] = points[i];
      points[i] = {f.mul(f.mul(u, f.add(u, f.one())), inverses[i]),
                   f.mul(f.mul(v, f.sub(u, f.one())), inverses[i]), z};
      assign_if(f, f.is_zero(u), points[i][1], negated(f, c_));
    }
  }

 private:
  Element a_, c_, d_;
};

/// A model ties the points that users see to the curve on which an engine works. Every curve over GF(p) is
/// worked on in short Weierstrass form.
template <class F>
class PrimeModel {
  using Element = ElementOf<F>;

 public:
  using Form = WeierstrassForm;
  using Coordinates = Jacobian;
  using Points = std::span<Triple<F>>;

  PrimeModel(const F& f, const CurveParameters& curve)
      : PrimeModel(f, cheapest_weierstrass_map(curve.modulus, cubic_of(curve))) {
    if (curve.form == EdwardsForm::name) edwards_.emplace(f, curve);
    unmapped_ = unmapped_ && !edwards_;
  }

  const Form& form() const { return form_; }

  /// Sets each y to a solution for its x, if there is one.
  void solve(Points points) const {
    for (auto& p : points) {
      if (edwards_) {
        const auto [numerator, denominator] = edwards_->y_squared(f(), p[0]);
        p[1] = root_(f(), f().mul(numerator, f().inv(denominator)));
      } else {
        p[1] = f().mul(root_(f(), working_.right_side(working_x(p))), y_unscale_);
      }
    }
  }
  Element other_y(const Triple<F>& p) const { return negated(f(), p[1]); }

  ChoiceOf<F> contains(const Triple<F>& p) const {
    if (unmapped_) return working_.contains(p[0], p[1]);
    if (!edwards_) return working_.contains(working_x(p), f().mul(p[1], y_scale_));
    const auto [numerator, denominator] = edwards_->y_squared(f(), p[0]);
    return equal(f(), f().mul(f().sqr(p[1]), denominator), numerator);
  }
  /// For a point on the curve: whether it is the neutral element, written with coordinates.
  ChoiceOf<F> is_neutral(const Triple<F>& p) const {
    return edwards_ ? edwards_->is_neutral(f(), p) : ChoiceOf<F>();
  }

  /// Replaces each y by the element whose lowest bit a compressed point carries.
  void to_sign_carriers(Points /*points*/) const {}

  void enter(Points points) const {
    if (unmapped_) return;
    if (edwards_) edwards_->to_montgomery(f(), points);
    for (auto& p : points) p = {working_x(p), f().mul(p[1], y_scale_), p[2]};
  }
  void leave(Points points) const {
    if (unmapped_) return;
    for (auto& p : points)
      p = {f().mul(f().sub(p[0], x_shift_), x_unscale_), f().mul(p[1], y_unscale_), p[2]};
    if (edwards_) edwards_->from_montgomery(f(), points);
  }

 private:
  PrimeModel(const F& f, const WeierstrassMap& map)
      : form_(map.image),
        working_(f, form_),
        root_(f),
        x_scale_(f.from_integer(map.x_scale)),
        x_shift_(f.from_integer(map.x_shift)),
        y_scale_(f.from_integer(map.y_scale)),
        x_unscale_(f.inv(x_scale_)),
        y_unscale_(f.inv(y_scale_)),
        unmapped_(map.x_scale == 1 && map.x_shift == 0 && map.y_scale == 1) {}

  const F& f() const { return working_.field; }
  Element working_x(const Triple<F>& p) const { return f().add(f().mul(p[0], x_scale_), x_shift_); }

  Form form_;
  Equation<F, Form> working_;
  SquareRoot<F> root_;
  Element x_scale_, x_shift_, y_scale_, x_unscale_, y_unscale_;
  bool unmapped_;
  std::optional<EdwardsModel<F>> edwards_;
};

}  // namespace parcurve::detail
