#pragma once

#include "parcurve/curve/point.hpp"
#include "parcurve/executor/serial.hpp"
#include "parcurve/group/concepts.hpp"

namespace parcurve {

/// The points of one curve: a field, a form, a coordinate system, and a way to run the formulas.
///
/// Every operation is right for equal, opposite and infinite inputs. On a constant-time field, all but the
/// _vartime ones are constant-time. On a lane field a point is one point in each lane.
template <Field F, class Form, class Coordinates, class Executor = Serial>
class Group {
  using Law = formula::Formulas<Coordinates, Form>;
  static_assert(CurveForm<Form, F>);
  static_assert(CoordinateSystem<Coordinates, Form, F>);

 public:
  using FieldType = F;
  using Element = typename F::Element;
  using Point = std::array<Element, Law::size>;
  using Choices = Choice<F::lanes>;

  Group(F field, const Form& form, const Executor& executor = {})
      : curve_(std::move(field), form), runner_(curve_, form, executor) {}

  /// The threads that the executor wants for one multiplication.
  std::size_t team_size() const { return runner_.team_size(); }
  const F& field() const { return curve_.field; }

  /// The point with these public coordinates. Throws std::invalid_argument if it is not on the curve.
  AffinePoint<F> point(const mpz_class& x, const mpz_class& y) const {
    AffinePoint<F> p{field().from_integer(x), field().from_integer(y)};
    if ((~curve_.contains(p.x, p.y)).any_vartime())
      throw std::invalid_argument("the point is not on the curve");
    return p;
  }

  Point infinity() const { return Law::infinity(curve_); }
  Choices is_infinity(const Point& p) const { return Law::is_infinity(curve_, p); }

  const Point& from_affine(const Point& p) const { return p; }
  Point from_affine(const AffinePoint<F>& p) const {
    Point lifted = Law::lift(curve_, p.x, p.y);
    assign_if(p.infinity, lifted, infinity());
    return lifted;
  }

  AffinePoint<F> to_affine(const Point& p) const {
    const Element denominator = Law::denominator(curve_, p);
    return to_affine(p, Law::traits.affine ? denominator : field().inv(denominator));
  }

  /// The same, for callers that share an inversion. The denominator of the library's coordinates is Z.
  AffinePoint<F> to_affine(const Point& p, const Element& inverse_of_denominator) const {
    auto [x, y] = Law::to_affine(curve_, p, inverse_of_denominator);
    return {std::move(x), std::move(y), is_infinity(p)};
  }

  void negate_if(const Choices& choice, Point& p) const { Law::negate_if(curve_, choice, p); }
  Point negate(Point p) const {
    negate_if(Choices::from_bit(1), p);
    return p;
  }
  AffinePoint<F> negate(const AffinePoint<F>& p) const {
    const Point opposite = negate(from_affine(p));
    return {opposite[0], opposite[1], p.infinity};
  }

  Point twice(const Point& p, Inputs /*inputs*/ = Inputs::any) const { return runner_.twice(curve_, p); }

  Point triple(const Point& p) const {
    if constexpr (Law::traits.triple) {
      return runner_.triple(curve_, p);
    } else {
      return add(twice(p), p);
    }
  }

  /// q is a Point, or an AffinePoint for the cheaper mixed addition.
  template <class Q>
  Point add(const Point& p, const Q& q, Inputs inputs = Inputs::any) const {
    if (inputs == Inputs::ordinary) return runner_.add(curve_, p, q);
    if constexpr (F::constant_time) {
      return with_exceptional_cases(runner_.add(curve_, p, q), p, q);
    } else {
      return add_vartime(p, q);
    }
  }

  /// Looks for the exceptional cases instead of always computing them.
  template <class Q>
  Point add_vartime(const Point& p, const Q& q) const {
    if (!(~is_infinity(p)).any_vartime()) return from_affine(q);
    if (!(~infinite(q)).any_vartime()) return p;
    Point sum = runner_.add(curve_, p, q);
    // Every exceptional case that is left shows as Z = 0, unless only some lanes were infinite.
    if (F::lanes == 1 && !is_infinity(sum).any_vartime()) return sum;
    return (is_infinity(sum) | is_infinity(p) | infinite(q)).any_vartime()
               ? with_exceptional_cases(std::move(sum), p, q)
               : sum;
  }

  /// `bit(lane)` gives 0 or 1.
  template <class Bit>
  Choices choose(Bit bit) const {
    return Choices::from_lanes(bit);
  }

  void assign_if(const Choices& choice, Point& target, const Point& source) const {
    for (std::size_t i = 0; i < target.size(); ++i) detail::assign_if(field(), choice, target[i], source[i]);
  }

 private:
  template <Field, class>
  friend class BatchGroup;

  Choices infinite(const Point& p) const { return is_infinity(p); }
  Choices infinite(const AffinePoint<F>& p) const { return p.infinity; }

  Choices all_zero(const Point& p) const {
    return field().is_zero(p[0]) & field().is_zero(p[1]) & field().is_zero(p[2]);
  }

  /// Corrects a formula's sum for equal and infinite inputs.
  template <class Q>
  Point with_exceptional_cases(Point sum, const Point& p, const Q& q) const {
    if constexpr (Law::traits.complete) {
      if constexpr (!std::is_same_v<Q, Point>) assign_if(q.infinity, sum, p);
      return sum;
    } else {
      assign_if(all_zero(sum), sum, twice(p));
      assign_if(is_infinity(p), sum, from_affine(q));
      assign_if(infinite(q), sum, p);
      return sum;
    }
  }

  formula::Equation<F, Form> curve_;
  detail::Runner<Executor, F, Form, Coordinates> runner_;
};

}  // namespace parcurve
