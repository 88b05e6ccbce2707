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
  /// The prime p or, for the binary form, the polynomial with one bit a coefficient.
  mpz_class modulus;
  /// The form's coefficients. On an Edwards curve b is d.
  mpz_class a, b;
  mpz_class gx, gy;
  /// The order of the generator, and the number of points divided by that.
  mpz_class order, cofactor;
  /// An Edwards curve's points, as users see them, are those of its form times this.
  mpz_class edwards_scale = 1;
  /// How scalars and points are written: "sec1", or the strings of "rfc7748" or "rfc9496". For those two, the
  /// other members describe the curve under the encoding.
  std::string codec = "sec1";
  /// Whether its keys are RFC 8032's seeds and strings, which only sign. Its points are the same either way.
  bool has_eddsa_keys = false;

  bool is_binary() const { return form == "binary"; }
  /// The number of elements.
  mpz_class field_order() const { return is_binary() ? detail::power_of_two(field_bits()) : modulus; }
  std::size_t field_bits() const { return detail::bit_length(modulus) - (is_binary() ? 1 : 0); }
};

}  // namespace parcurve
