#pragma once

#include "parcurve/curve/point.hpp"

/// The law of -x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates (Hisil, Wong, Carter and Dawson, "Twisted
/// Edwards curves revisited", 2008). With a = -1, and part of an addition done beforehand, it takes a third
/// fewer products than coordinates/edwards.hpp does for any a. It is complete if -1 is a square and d is not.
namespace parcurve::detail::minus_one_edwards {

template <class F>
using Point = std::array<ElementOf<F>, 4>;

template <class F>
Point<F> finish(const Term<F>& e, const Term<F>& f, const Term<F>& g, const Term<F>& h, bool with_t) {
  return {element(e * f), element(g * h), element(f * g), with_t ? element(e * h) : e.value};
}

/// It does not read T, so only the doubling before an addition has to find that.
template <class F>
Point<F> twice(const F& field, const Point<F>& p, bool with_t) {
  const auto [x, y, z] = terms(field, p);
  const auto xx = square(x);
  const auto yy = square(y);
  const auto g = yy - xx;
  const auto h = yy + xx;
  return finish(square(x + y) - h, times<2>(square(z)) - g, g, h, with_t);
}

/// An *addend* is Y + X, Y - X, 2 d T and 2 Z. If it is affine, it is scaled so that the last is 1, and
/// unread.
template <class F>
Point<F> add(const F& field, const Point<F>& p, const Point<F>& addend, bool is_affine,
             const ChoiceOf<F>& subtract, bool with_t) {
  const auto swapped_to_subtract = [&](const Term<F>& first, const Term<F>& second) {
    std::pair both{first, second};
    assign_if(field, subtract, both.first.value, second.value);
    assign_if(field, subtract, both.second.value, first.value);
    return both;
  };
  const auto [x, y, z, t] = terms<4>(field, p);
  const auto [more, less, scaled_t, twice_z] = terms<4>(field, addend);
  const auto [of_b, of_a] = swapped_to_subtract(settle(more), settle(less));
  const auto a = (y - x) * of_a;
  const auto b = (y + x) * of_b;
  const auto c = t * scaled_t;
  const auto d = is_affine ? settle(z) : z * twice_z;
  const auto [f, g] = swapped_to_subtract(d - c, d + c);
  return finish(b - a, f, g, b + a, with_t);
}

}  // namespace parcurve::detail::minus_one_edwards
