#pragma once

#include <array>
#include <tuple>

#include "parcurve/field/term.hpp"

namespace parcurve {

/// A point as (x, y), or the group's neutral element where `infinity` says so.
template <class F>
struct AffinePoint {
  typename F::Element x;
  typename F::Element y;
  Choice<F::lanes> infinity{};
};

namespace formula {

/// A curve form bound to a field: `field`, the form's constants as elements, and `contains(x, y)`. Each form
/// specialises it; curve/cubic.hpp does so for every cubic.
template <class F, class Form>
class Equation;

/// The point formulas of one coordinate system on one form. Each pair that works specialises it, with the
/// static members that `CoordinateSystem` lists.
///
/// A comment that starts "cost:" gives inversions, products, squares and products with a curve constant. A
/// test reads these comments and compares them with a counting field.
template <class Coordinates, class Form>
struct Formulas;

struct Traits {
  /// `add` is right for all points. Otherwise it takes finite points, and gives infinity for opposite ones
  /// and three zeros first for equal ones; Group does the rest.
  bool complete = false;
  /// They work only in groups of odd order.
  bool odd_order_only = false;
  /// A point is kept as x and y, so `to_affine` needs no inverse.
  bool affine = false;
  /// There is a `triple` that is right for every point.
  bool triple = false;
  /// There is a `twice_wide`: a doubling with more products, in shorter chains, for parallel executors.
  bool twice_wide = false;
};

/// X, Y and Z.
template <class F>
using Triple = std::array<ElementOf<F>, 3>;

/// A point's first Count coordinates, as a tuple of terms.
template <std::size_t Count = 3, class F, std::size_t Size>
auto terms(const F& f, const std::array<ElementOf<F>, Size>& p) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple{term(f, std::get<I>(p))...};
  }(std::make_index_sequence<Count>());
}

/// x, y, and then ones. Those drop out, so that an addition formula becomes the mixed one.
template <std::size_t Count = 3, class F>
auto terms(const F& f, const AffinePoint<F>& p) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple{term(f, p.x), term(f, p.y), (void(I), One{})...};
  }(std::make_index_sequence<Count - 2>());
}

/// A base with `denominator` and `to_affine`, for points (X, Y, Z, ...) that stand for (X / Z^XPower, Y /
/// Z^YPower), with XPower at most YPower.
template <int XPower, int YPower>
struct PowersOfZ {
  static_assert(XPower <= YPower);

  template <class F, class Form>
  static ElementOf<F> denominator(const Equation<F, Form>& /*curve*/, const auto& p) {
    return p[2];
  }

  template <class F, class Form>
  static std::array<ElementOf<F>, 2> to_affine(const Equation<F, Form>& curve, const auto& p,
                                               const ElementOf<F>& inverse) {
    std::array<ElementOf<F>, 2> xy{p[0], p[1]};
    ElementOf<F> scale = inverse;
    for (int power = 1; power <= YPower; ++power) {
      if (power > 1) scale = curve.field.mul(scale, inverse);
      if (power == XPower) xy[0] = curve.field.mul(xy[0], scale);
      if (power == YPower) xy[1] = curve.field.mul(xy[1], scale);
    }
    return xy;
  }
};

}  // namespace formula

/// The form of a curve over this field.
template <class Form, class F>
concept CurveForm = requires(const F& f, const Form& form, const formula::Equation<F, Form>& curve,
                             const typename F::Element& a) {
  formula::Equation<F, Form>(f, form);
  { curve.field } -> std::convertible_to<const F&>;
  { curve.contains(a, a) } -> std::same_as<Choice<F::lanes>>;
};

/// Coordinates with formulas for this form. A point is `size` elements, three or more.
///
/// - `lift` makes a point of x and y, which stay its first two coordinates.
/// - `to_affine` gives x and y back, from the point and the inverse of its `denominator`.
/// - `twice` takes any point. Traits says what `add` takes, and which other formulas there are.
/// - `twice`, `add` and `triple` are traced, so they may branch on the curve but not on a point.
template <class Coordinates, class Form, class F>
concept CoordinateSystem =
    requires(formula::Formulas<Coordinates, Form> law, const formula::Equation<F, Form>& curve,
             std::array<typename F::Element, decltype(law)::size> p, const AffinePoint<F>& affine,
             const typename F::Element& a, const Choice<F::lanes>& choice) {
      { law.traits } -> std::convertible_to<formula::Traits>;
      { law.infinity(curve) } -> std::same_as<decltype(p)>;
      { law.is_infinity(curve, p) } -> std::same_as<Choice<F::lanes>>;
      law.negate_if(curve, choice, p);
      { law.lift(curve, a, a) } -> std::same_as<decltype(p)>;
      { law.denominator(curve, p) } -> std::same_as<typename F::Element>;
      { law.to_affine(curve, p, a) } -> std::same_as<std::array<typename F::Element, 2>>;
      { law.twice(curve, p) } -> std::same_as<decltype(p)>;
      { law.add(curve, p, p) } -> std::same_as<decltype(p)>;
      { law.add(curve, p, affine) } -> std::same_as<decltype(p)>;
      requires decltype(law)::traits.triple == requires { law.triple(curve, p); };
      requires decltype(law)::traits.twice_wide == requires { law.twice_wide(curve, p); };
    };

namespace detail {

/// The base of the formulas that keep infinity as a third coordinate of zero.
template <std::size_t Size>
struct InfinityAtZero {
  static constexpr std::size_t size = Size;
  template <class F>
  using Point = std::array<ElementOf<F>, Size>;

  template <class F, class Form>
  static Point<F> infinity(const Equation<F, Form>& curve) {
    Point<F> p;
    for (std::size_t i = 0; i < Size; ++i) p[i] = i == 1 ? curve.field.one() : curve.field.zero();
    return p;
  }
  template <class F, class Form>
  static ChoiceOf<F> is_infinity(const Equation<F, Form>& curve, const Point<F>& p) {
    return curve.field.is_zero(p[2]);
  }
};

/// The conversions of (X, Y, Z), by the powers of Z in the tag.
template <class Coordinates>
struct Xyz : PowersOfZ<Coordinates::x_power, Coordinates::y_power> {
  template <class F, class Form>
  static Triple<F> lift(const Equation<F, Form>& curve, const ElementOf<F>& x, const ElementOf<F>& y) {
    return {x, y, curve.field.one()};
  }
};

}  // namespace detail
}  // namespace parcurve
