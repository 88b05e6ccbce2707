#pragma once

#include "forms.hpp"
#include "parcurve/coordinates/binary.hpp"
#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/shared_inversion.hpp"

namespace parcurve::detail {

/// The model of a binary curve, which is worked on as it is. PrimeModel describes the members.
template <class F>
class BinaryModel {
  using Element = ElementOf<F>;

 public:
  using Form = BinaryForm;
  using Coordinates = LopezDahab;
  using Points = std::span<Triple<F>>;

  BinaryModel(const F& f, const CurveParameters& curve)
      : form_(form_of<Form>(curve)),
        curve_(f, form_),
        root_of_b_(squared_repeatedly(f, curve_.b, curve.field_bits() - 1)) {}

  const Form& form() const { return form_; }

  /// y = x z, where z^2 + z = x + a + b / x^2.
  void solve(Points points) const {
    const auto inverses = inverses_of_x(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      auto& [x, y, z] = points[i];
      y = f().mul(
          x, solve_quadratic(f(), f().add(f().add(x, curve_.a), f().mul(curve_.b, f().sqr(inverses[i])))));
      assign_if(f(), f().is_zero(x), y, root_of_b_);
    }
  }
  Element other_y(const Triple<F>& p) const { return f().add(p[0], p[1]); }
  ChoiceOf<F> contains(const Triple<F>& p) const { return curve_.contains(p[0], p[1]); }
  ChoiceOf<F> is_neutral(const Triple<F>& /*p*/) const { return {}; }

  /// y / x, or zero if x is.
  void to_sign_carriers(Points points) const {
    const auto inverses = inverses_of_x(points);
    for (std::size_t i = 0; i < points.size(); ++i) points[i][1] = f().mul(points[i][1], inverses[i]);
  }

  void enter(Points /*points*/) const {}
  void leave(Points /*points*/) const {}

 private:
  const F& f() const { return curve_.field; }

  SecretVector<Element> inverses_of_x(Points points) const {
    SecretVector<Element> inverses;
    for (const auto& p : points) inverses.push_back(p[0]);
    invert_all(f(), inverses, f().one());
    return inverses;
  }

  Form form_;
  Equation<F, Form> curve_;
  Element root_of_b_;
};

}  // namespace parcurve::detail
