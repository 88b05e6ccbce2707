#pragma once

#include <optional>

#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// A curve y^2 = x^3 + a x + b, with a and b not zero, and the isogeny of odd degree by which one of RFC
/// 9380's suites goes from there to a curve that SWU cannot reach.
struct Isogeny {
  mpz_class a, b;
  /// The x of each pair of opposite points in the kernel.
  std::vector<mpz_class> kernel;
};

/// For secp256k1 and BLS12-381's G1, whatever their names and generators, and for no other curve.
std::optional<Isogeny> standard_isogeny(const CurveParameters& curve);

bool is_bls12_381(const CurveParameters& curve);

}  // namespace parcurve::detail
