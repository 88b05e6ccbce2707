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

namespace detail {

/// A curve form bound to a field: the field, the constants, and how to test and negate a point. Each form
/// specialises it.
template <class F, class Form>
class Equation;

/// The point formulas of one coordinate system on one form. Each pair that works specialises it.
///
/// Unless `complete` is true, Z = 0 means infinity, `twice` takes any point, and `add` takes finite points
/// and gives all zeros for equal ones. Group does the rest.
///
/// A comment that starts "cost:" gives inversions, products, squares and products with a curve constant. A
/// test reads these comments and compares them with a counting field.
template <class Coordinates, class Form>
struct Formulas;

/// X, Y and Z.
template <class F>
using Triple = std::array<ElementOf<F>, 3>;

/// The base of the formulas that keep infinity at Z = 0.
struct InfinityAtZero {
  static constexpr bool complete = false;
  static constexpr std::size_t size = 3;

  template <class F>
  static Triple<F> infinity(const F& f) {
    return {f.zero(), f.one(), f.zero()};
  }
  template <class F>
  static ChoiceOf<F> is_infinity(const F& f, const Triple<F>& p) {
    return f.is_zero(p[2]);
  }
  template <class F>
  static Triple<F> lift(const F& f, const ElementOf<F>& x, const ElementOf<F>& y) {
    return {x, y, f.one()};
  }
};

template <class F, std::size_t Size>
auto terms(const F& f, const std::array<ElementOf<F>, Size>& p) {
  return std::tuple{term(f, p[0]), term(f, p[1]), term(f, p[2])};
}

/// With Z known to be one, an addition formula becomes the mixed one.
template <class F>
auto terms(const F& f, const AffinePoint<F>& p) {
  return std::tuple{term(f, p.x), term(f, p.y), One{}};
}

}  // namespace detail
}  // namespace parcurve
