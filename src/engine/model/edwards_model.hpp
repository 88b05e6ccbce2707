#pragma once

#include "engine/model/forms.hpp"
#include "parcurve/field/shared_inversion.hpp"

namespace parcurve::detail {

/// An Edwards curve's points, as users see them, and the map to the Montgomery curve that holds the same
/// group.
template <class F>
class EdwardsModel {
  using Element = ElementOf<F>;

 public:
  /// Users' points are those of the form times the scale c.
  [[gnu::cold]] EdwardsModel(const F& f, const CurveParameters& curve)
      : equation_(f, form_of<EdwardsForm>(curve)),
        c_(f.from_integer(curve.edwards_scale)),
        unscale_(f.inv(c_)) {}

  /// The square of the y that goes with this x.
  Element y_squared(const F& f, const Element& x) const {
    const auto [numerator, denominator] = equation_.y_squared(f.mul(x, unscale_));
    return f.mul(f.mul(numerator, f.inv(denominator)), f.sqr(c_));
  }
  ChoiceOf<F> contains(const F& f, const Triple<F>& p) const {
    return equation_.contains(f.mul(p[0], unscale_), f.mul(p[1], unscale_));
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
  EdwardsEquation<F> equation_;
  Element c_, unscale_;
};

}  // namespace parcurve::detail
