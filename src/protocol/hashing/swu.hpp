#pragma once

#include "engine/column/formulas.hpp"
#include "protocol/hashing/isogenies.hpp"

namespace parcurve::detail {

/// RFC 9380's simplified SWU map to one short Weierstrass curve.
class SwuMap {
 public:
  /// The curve has a and b not zero, or else an isogeny. It takes about a millisecond.
  SwuMap(const CurveParameters& curve, const std::optional<Isogeny>& isogeny);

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
  /// If that is not the wanted curve: as in Isogeny.
  std::vector<mpz_class> kernel_;
};

}  // namespace parcurve::detail
