#pragma once

#include "support/reference.hpp"

namespace parcurve::test {

/// For naming tests. Finding the curves' generators takes a moment, which every test would pay at its start.
inline constexpr std::size_t tiny_curve_count = 12;

/// Every form, with odd and even orders, each special coefficient, and odd and even field degrees.
inline std::array<Reference, tiny_curve_count> tiny_curves() {
  return {Reference::tiny("weierstrass", 5, 1, 1),  Reference::tiny("weierstrass", 17, 1, 0),
          Reference::tiny("weierstrass", 13, 0, 2), Reference::tiny("weierstrass", 23, 20, 5),
          Reference::tiny("montgomery", 19, 5, 2),  Reference::tiny("tripling", 13, 2, 0),
          Reference::tiny("tripling", 17, 1, 0),    Reference::tiny("tripling", 19, 6, 0),
          Reference::tiny("edwards", 17, 2, 3),     Reference::tiny("binary", 0b10011, 8, 9),
          Reference::tiny("binary", 0b10011, 0, 1), Reference::tiny("binary", 0b100101, 1, 1)};
}

}  // namespace parcurve::test
