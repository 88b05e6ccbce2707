#pragma once

#include "engine/column/formulas.hpp"

namespace parcurve::detail {

/// RFC 9380's Shallue-van de Woestijne map (section 6.6.1) to one short Weierstrass curve. Unlike SWU it
/// allows a or b to be zero, and it takes three square roots.
class SvdwMap {
 public:
  /// Throws std::invalid_argument if the field is too small to have the map's constant.
  explicit SvdwMap(const CurveParameters& curve);

  /// The image of each element, in constant time. None is infinite.
  FlaggedPoints operator()(const Column& u) const;

 private:
  mpz_class a_, b_;
  mpz_class z_;
  /// With g(x) = x^3 + a x + b and h = 3 Z^2 + 4 a, these are g(Z), the even root of -g(Z) h, and -4 g(Z) /
  /// h.
  mpz_class g_of_z_, root_, third_factor_;
};

}  // namespace parcurve::detail
