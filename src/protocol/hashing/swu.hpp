#pragma once

#include "engine/column/column_points.hpp"
#include "parcurve/curve.hpp"

namespace parcurve::detail {

/// RFC 9380's simplified SWU map to one short Weierstrass curve.
class SwuMap {
 public:
  /// Throws std::invalid_argument if the curve has none. It takes about a millisecond.
  explicit SwuMap(const Curve& curve);

  /// The image of each of `count` elements, in constant time.
  PointBlock operator()(const Column& u, std::size_t count) const;

 private:
  Column right_side(const Column& x) const;
  PointBlock through_isogeny(const ColumnPoints& p, std::size_t count) const;

  /// The curve that the map reaches, with a and b not zero.
  mpz_class a_, b_;
  mpz_class z_;
  /// For p = 3 mod 4.
  mpz_class root_of_minus_z_;
  /// If that is not the wanted curve, the x of the kernel of the 3-isogeny that leads on to it; else zero.
  mpz_class kernel_x_;
};

}  // namespace parcurve::detail
