#include "engine/pipeline/curve_state.hpp"
#include "parcurve/batch.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

// With a square d, the curve has points at infinity of order 2 or 4. Its Montgomery form has the whole group.
TEST(IncompleteEdwards, AProductIsRightOrHasNoCoordinates) {
  Reference edwards(
      {.name = "incomplete", .form = "edwards", .modulus = 29, .a = 1, .b = 4, .order = 251, .cofactor = 0});
  const Reference montgomery(
      {.form = "montgomery", .modulus = 29, .a = edwards.over(10, 26), .b = edwards.over(4, 26)});
  const auto points = edwards.all_points();
  std::tie(edwards.curve.gx, edwards.curve.gy) = *points.back();
  const Curve curve = detail::CurveAccess::make(edwards.curve);
  const auto image = [&](const Xy& p) -> Xy {
    if (!p) return p;
    const mpz_class u = edwards.over(1 + p->second, 1 - p->second);
    return std::pair{u, p->first == 0 ? p->first : edwards.over(u, p->first)};
  };
  const Options options{.backend = available_backends().back()};
  std::size_t refused = 0;
  for (const Xy& p : points) {
    for (std::uint8_t k = 0; k < 40; ++k) {
      const Xy product = montgomery.multiply(k, image(p));
      const auto expected =
          std::find_if(points.begin(), points.end(), [&](const Xy& q) { return image(q) == product; });
      if (expected != points.end()) {
        ASSERT_EQ(curve.multiply(Bytes{k}, edwards.encode(p), options), edwards.encode(*expected));
      } else {
        EXPECT_ERROR(curve.multiply(Bytes{k}, edwards.encode(p), options), "no coordinates");
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 0);
  // A sum needs no coordinates for its terms.
  for (const Xy& p : points) {
    const PointBatch one = PointBatch::decode(curve, edwards.encode(p));
    const std::vector<Bytes> scalars{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {5}};
    const ScalarBatch k = ScalarBatch::decode(curve, scalars);
    const Xy total = montgomery.multiply(41, image(p));
    const auto expected = std::ranges::find(points, total, image);
    EXPECT_EQ(to_hex(sum_of_products(k, one, options).encode()[0].point),
              expected != points.end() ? to_hex(edwards.encode(*expected)) : "");
  }
  EXPECT_ERROR(curve.multiply(Bytes{1}, curve.generator(), {.method = {.coordinates = "extended"}}),
               "non-square d");
}

}  // namespace
}  // namespace parcurve::test
