#pragma once

#include "parcurve/curve/binary.hpp"
#include "parcurve/curve/edwards.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/curve/tripling.hpp"
#include "parcurve/curve/weierstrass.hpp"

namespace parcurve::detail {

template <class... Types>
struct TypeList {
  /// Calls visit(std::type_identity<T>) for each type in turn.
  template <class Visit>
  static void each(Visit visit) {
    (visit(std::type_identity<Types>{}), ...);
  }
};

/// The forms that curve files and Options::method know. A new cubic form needs only its place here.
using Forms = TypeList<WeierstrassForm, MontgomeryForm, TriplingForm, EdwardsForm, BinaryForm>;

template <class Form>
inline constexpr bool has_two_coefficients = requires(mpz_class n) { Form{n, n}; };

template <class Form>
Form form_of(const CurveParameters& curve) {
  if constexpr (has_two_coefficients<Form>) {
    return {curve.a, curve.b};
  } else {
    return {curve.a};
  }
}

/// The curve over GF(p) as a cubic; for an Edwards curve, its Montgomery equivalent.
inline Cubic cubic_of(const CurveParameters& curve) {
  if (curve.form == EdwardsForm::name) return form_of<EdwardsForm>(curve).montgomery(curve.modulus).cubic();
  Cubic cubic;
  Forms::each([&]<class Form>(std::type_identity<Form>) {
    if constexpr (CubicForm<Form>) {
      if (curve.form == Form::name) cubic = form_of<Form>(curve).cubic();
    }
  });
  return cubic;
}

}  // namespace parcurve::detail
