#pragma once

#include "parcurve/curve/binary.hpp"
#include "parcurve/field/binary/algorithms.hpp"

namespace parcurve::detail {

/// A run of affine doublings on a binary curve, in the coordinates (x + e, m), where m is the tangent's slope
/// and e^4 = b. The next slope is (m + t^2)^2 + a, for t = e / (x + e). A shared inversion takes a constant
/// numerator for nothing, so a step costs 1I 3S. x + e is zero only at a point of order 4.
template <class F>
class SlopeDoubling {
 public:
  /// The curve must outlive this.
  explicit SlopeDoubling(const Equation<F, BinaryForm>& curve)
      : f_(curve.field),
        a_(curve.a),
        e_(squared_repeatedly(f_, curve.b, degree_of(f_.modulus()) - 2)),
        e_squared_(f_.sqr(e_)),
        a_plus_e_(f_.add(a_, e_)) {}

  const ElementOf<F>& e() const { return e_; }

  /// From (x, y), given 1 / x.
  void enter(Triple<F>& p, const ElementOf<F>& inverse) const {
    const auto [x, y, z] = terms(f_, p);
    store_product(p[1], y, term(f_, inverse), x);
    p[0] = f_.add(p[0], e_);
  }

  void step(Triple<F>& p, const ElementOf<F>& t) const {
    const auto slope = term(f_, p[1]);
    const auto root = square_minus(term(f_, t), slope);
    store_square(p[0], slope, slope, term(f_, a_plus_e_));
    store_square(p[1], root, term(f_, a_));
  }

  /// To (x, y), with one more doubling.
  void leave(Triple<F>& p) const {
    const auto [x, slope, z] = terms(f_, p);
    const auto old_x_squared = square_minus(x, term(f_, e_squared_));
    store_square(p[0], slope, slope, term(f_, a_));
    store_product(p[1], slope, x, x, old_x_squared);
  }

 private:
  const F& f_;
  ElementOf<F> a_, e_, e_squared_, a_plus_e_;
};

}  // namespace parcurve::detail
