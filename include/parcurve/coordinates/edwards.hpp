#pragma once

#include "parcurve/coordinates/affine.hpp"
#include "parcurve/coordinates/homogeneous.hpp"
#include "parcurve/curve/edwards.hpp"

namespace parcurve {

/// (X : Y : Z : T) stands for (X / Z, Y / Z), with T = X Y / Z. For Edwards curves.
struct Extended : Homogeneous {
  static constexpr std::string_view name = "extended";
};

namespace formula {

/// The complete law of Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards curves" (2008), in the
/// arrangement of Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited" (2008). Each operation
/// finds the result as (E / G, H / F); the coordinate systems differ in how they get there and what they
/// keep.
///
/// cost: edwards affine: double 1I 5M 3S 1D; add 1I 9M 2D; mixed 1I 9M 2D
/// cost: edwards homogeneous: double 3M 4S 1D; add 10M 1S 2D; mixed 9M 1S 2D
/// cost: edwards extended: double 4M 4S 1D; add 9M 2D; mixed 9M 2D
template <class Coordinates>
  requires std::same_as<Coordinates, Affine> || std::same_as<Coordinates, Homogeneous> ||
           std::same_as<Coordinates, Extended>
struct Formulas<Coordinates, EdwardsForm> : PowersOfZ<Coordinates::x_power, Coordinates::y_power> {
  static constexpr bool affine = std::is_same_v<Coordinates, Affine>;
  static constexpr bool extended = std::is_same_v<Coordinates, Extended>;
  static constexpr Traits traits{.complete = true, .affine = affine};
  static constexpr std::size_t size = extended ? 4 : 3;
  template <class F>
  using Point = std::array<ElementOf<F>, size>;

  template <class F>
  static Point<F> lift(const Equation<F, EdwardsForm>& curve, const ElementOf<F>& x, const ElementOf<F>& y) {
    const F& f = curve.field;
    Point<F> p{x, y, f.one()};
    if constexpr (extended) p[3] = f.mul(x, y);
    return p;
  }
  template <class F>
  static Point<F> infinity(const Equation<F, EdwardsForm>& curve) {
    const F& f = curve.field;
    Point<F> p;
    for (std::size_t i = 0; i < size; ++i) p[i] = i == 1 || i == 2 ? f.one() : f.zero();
    return p;
  }
  template <class F>
  static ChoiceOf<F> is_infinity(const Equation<F, EdwardsForm>& curve, const Point<F>& p) {
    return detail::equal(curve.field, p[1], p[2]);
  }
  template <class F>
  static void negate_if(const Equation<F, EdwardsForm>& curve, const ChoiceOf<F>& choice, Point<F>& p) {
    for (std::size_t i = 0; i < size; i += 3)
      detail::assign_if(curve.field, choice, p[i], detail::negated(curve.field, p[i]));
  }

  template <class F>
  static Point<F> twice(const Equation<F, EdwardsForm>& curve, const Point<F>& p) {
    const auto [x, y, z] = terms(curve.field, p);
    const auto xx = square(x);
    const auto yy = square(y);
    const auto axx = scaled(curve.a, xx);
    const auto g = axx + yy;
    return finish<F>(square(x + y) - xx - yy, times<2>(affine ? settle(z) : square(z)) - g, g, yy - axx);
  }

  template <class F, class Q>
  static Point<F> add(const Equation<F, EdwardsForm>& curve, const Point<F>& p, const Q& q) {
    const auto [x1, y1, z1] = terms(curve.field, p);
    const auto [x2, y2, z2] = terms(curve.field, q);
    const auto xx = x1 * x2;
    const auto yy = y1 * y2;
    const auto e = (x1 + y1) * (x2 + y2) - xx - yy;
    const auto h = yy - scaled(curve.a, xx);
    if constexpr (affine) {
      const auto c = scaled(curve.d, xx * yy);
      return finish<F>(e, z1 - c, z1 + c, h);
    } else if constexpr (extended) {
      const auto zz = z1 * z2;
      const auto c = scaled(curve.d, term(curve.field, p[3]) * t_of(curve.field, q));
      return finish<F>(e, zz - c, zz + c, h);
    } else {
      const auto zz = z1 * z2;
      const auto b = square(zz);
      const auto c = scaled(curve.d, xx * yy);
      return finish<F>(zz * e, b - c, b + c, zz * h);
    }
  }

 private:
  template <class F>
  static auto t_of(const F& f, const Point<F>& q) {
    return term(f, q[3]);
  }
  template <class F>
  static auto t_of(const F& f, const AffinePoint<F>& q) {
    return term(f, q.x) * term(f, q.y);
  }

  template <class F>
  static Point<F> finish(const auto& e, const auto& f, const auto& g, const auto& h) {
    const F& field = e.field;
    Point<F> p{element(e * f), element(g * h), element(f * g)};
    if constexpr (extended) p[3] = element(e * h);
    if constexpr (affine) {
      const auto inverse = field.inv(p[2]);
      p = {field.mul(p[0], inverse), field.mul(p[1], inverse), field.one()};
    }
    return p;
  }
};

}  // namespace formula
}  // namespace parcurve
