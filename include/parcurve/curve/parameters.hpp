#pragma once

#include <string>
#include <vector>

#include "parcurve/support/words.hpp"

namespace parcurve {

/// A curve as its file describes it.
struct CurveParameters {
  std::string name;
  std::vector<std::string> aliases;
  std::string description;
  /// Dotted; empty if the curve has none.
  std::string oid;
  /// A form's `name`, such as "weierstrass".
  std::string form;
  /// The prime p.
  mpz_class modulus;
  /// The form's coefficients.
  mpz_class a, b;
  mpz_class gx, gy;
  /// The order of the generator, and the number of points divided by that.
  mpz_class order, cofactor;

  std::size_t field_bits() const { return detail::bit_length(modulus); }
};

}  // namespace parcurve
