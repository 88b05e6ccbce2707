#pragma once

#include <optional>

#include "engine/model/curve_facts.hpp"
#include "engine/model/edwards_model.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {

/// A model ties the points that users see to the curve on which an engine works. Every curve over GF(p) is
/// worked on in short Weierstrass form.
template <class F>
class PrimeModel {
  using Element = ElementOf<F>;

 public:
  using Form = WeierstrassForm;
  using Coordinates = Jacobian;
  using Points = std::span<Triple<F>>;

  [[gnu::cold]] PrimeModel(const F& f, const CurveParameters& curve)
      : PrimeModel(f, cheapest_weierstrass_map(curve.modulus, cubic_of(curve))) {
    if (curve.form == EdwardsForm::name) edwards_.emplace(f, curve);
    unmapped_ = unmapped_ && !edwards_;
  }

  const Form& form() const { return form_; }
  const Equation<F, Form>& working() const { return working_; }
  const SquareRoot<F>& root() const { return root_; }

  /// Sets each y to a solution for its x, if there is one.
  void solve(Points points) const {
    SecretVector<Element> roots(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Element& x = points[i][0];
      roots[i] = edwards_ ? edwards_->y_squared(f(), x) : working_.right_side(entering_.x(f(), x));
    }
    root_.take_all(f(), roots);
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i][1] = edwards_ ? roots[i] : leaving_.y(f(), roots[i]);
  }
  Element other_y(const Triple<F>& p) const { return negated(f(), p[1]); }

  ChoiceOf<F> contains(const Triple<F>& p) const {
    if (unmapped_) return working_.contains(p[0], p[1]);
    if (edwards_) return edwards_->contains(f(), p);
    return working_.contains(entering_.x(f(), p[0]), entering_.y(f(), p[1]));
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
    for (auto& p : points) p = {entering_.x(f(), p[0]), entering_.y(f(), p[1]), p[2]};
  }
  void leave(Points points) const {
    if (unmapped_) return;
    for (auto& p : points) p = {leaving_.x(f(), p[0]), leaving_.y(f(), p[1]), p[2]};
    if (edwards_) edwards_->from_montgomery(f(), points);
  }

 private:
  [[gnu::cold]] PrimeModel(const F& f, const WeierstrassMap& map)
      : form_(map.image),
        working_(f, form_),
        root_(f),
        entering_(CoordinateChange<F>::forward(f, map)),
        leaving_(CoordinateChange<F>::backward(f, map)),
        unmapped_(map.x_scale == 1 && map.x_shift == 0 && map.y_scale == 1) {}

  const F& f() const { return working_.field; }

  Form form_;
  Equation<F, Form> working_;
  SquareRoot<F> root_;
  CoordinateChange<F> entering_, leaving_;
  bool unmapped_;
  std::optional<EdwardsModel<F>> edwards_;
};

}  // namespace parcurve::detail
