#pragma once

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail::hardware {

/// A request, and what the design's ports must answer.
struct Vector {
  std::string name;
  mpz_class scalar, x, y;
  bool valid = false, infinity = false;
  mpz_class product_x = 0, product_y = 0;
};

/// Seeded and edge requests for the test bench, with the answers of the library's tuned path.
std::vector<Vector> test_vectors(const Curve& curve);

}  // namespace parcurve::detail::hardware
