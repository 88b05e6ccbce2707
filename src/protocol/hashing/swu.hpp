#pragma once

#include "engine/column/formulas.hpp"
#include "parcurve/curve.hpp"

namespace parcurve::detail {

/// RFC 9380's simplified SWU map to one short Weierstrass curve.
class SwuMap {
 public:
  /// Throws std::invalid_argument if the curve has none. It takes about a millisecond.
  explicit SwuMap(const Curve& curve);

  /// The image of each element, in constant time. The infinite ones are flagged.
  FlaggedPoints operator()(const Column& u) const;

 private:
  Column right_side(const Column& x) const;
  FlaggedPoints through_isogeny(const ColumnPoints& p) const;

  /// The curve that the map reaches, with a and b not zero.
  mpz_class a_, b_;
  mpz_class z_;
  /// For p = 3 mod 4.
  mpz_class root_of_minus_z_;
  /// If that is not the wanted curve, the x of the kernel of the 3-isogeny that leads on to it; else zero.
  mpz_class kernel_x_;
};

}  // namespace parcurve::detail
