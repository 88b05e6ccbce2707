#include "research/hardware/vectors.hpp"

#include "parcurve/support/numbers.hpp"

namespace parcurve::detail::hardware {
namespace {

Vector answered(const Curve& curve, Vector v) {
  const std::size_t size = curve.generator().size() / 2;
  const Bytes scalar = bytes_of(v.scalar, curve.scalar_size());
  const Bytes point = bytes_of((((mpz_class(4) << 8 * size) + v.x) << 8 * size) + v.y, 1 + 2 * size);
  const Results results =
      curve.multiply(std::array{Request{scalar, point}}, {.format = PointFormat::uncompressed});
  const ByteView product = results[0].point;
  v.valid = results[0].ok();
  v.infinity = product.size() == 1;
  if (v.valid && !v.infinity) {
    v.product_x = integer_of_bytes(product.subspan(1, size));
    v.product_y = integer_of_bytes(product.last(size));
  }
  return v;
}

}  // namespace

std::vector<Vector> test_vectors(const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  gmp_randclass random(gmp_randinit_default);
  const auto scalar = [&]() -> mpz_class { return 1 + random.get_z_range(c.order - 1); };
  const Vector other = answered(curve, {"", scalar(), c.gx, c.gy});
  const mpz_class ones = power_of_two(8 * curve.scalar_size()) - 1;
  std::vector<Vector> vectors{{"A random scalar and point", scalar(), other.product_x, other.product_y},
                              {"n - 1", c.order - 1, c.gx, c.gy},
                              {"y with one bit changed", scalar(), c.gx, c.gy ^ 1},
                              {"The order n", c.order, c.gx, c.gy},
                              {"1", 1, c.gx, c.gy},
                              {"The widest scalar", ones, other.product_x, other.product_y}};
  if (!c.is_binary() && bit_length(c.gx + c.modulus) == c.field_bits())
    vectors.push_back({"x + p, which is not reduced", scalar(), c.gx + c.modulus, c.gy});
  for (Vector& v : vectors) v = answered(curve, v);
  return vectors;
}

}  // namespace parcurve::detail::hardware
