#include <set>

#include "engine/model/curve_facts.hpp"
#include "engine/multiply/endomorphism.hpp"
#include "engine/multiply/frobenius.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

void expect_products(const Reference& r, const std::vector<Xy>& points, int scalar_limit, std::size_t batch) {
  SCOPED_TRACE(r.curve.name);
  const Curve curve = detail::CurveAccess::make(r.curve);
  std::vector<Bytes> scalars;
  std::vector<Bytes> encoded;
  std::vector<Bytes> expected;
  for (const Xy& p : points) {
    Xy multiple;
    for (int k = 0; k < scalar_limit; ++k, multiple = r.add(multiple, p)) {
      scalars.push_back(bytes_of(k, curve.scalar_size()));
      encoded.push_back(r.encode(p, k % 3 == 0 ? PointFormat::compressed : PointFormat::uncompressed));
      expected.push_back(r.encode(multiple));
    }
  }
  std::vector<Request> requests(scalars.size());
  for (std::size_t i = 0; i < scalars.size(); ++i) requests[i] = {scalars[i], encoded[i]};
  for (const Backend backend : available_backends(r.curve)) {
    for (std::size_t first = 0; first < requests.size(); first += batch) {
      const auto part = std::span(requests).subspan(first, std::min(batch, requests.size() - first));
      const Results results = curve.multiply(part, {.threads = 1, .backend = backend});
      for (std::size_t i = 0; i < part.size(); ++i) {
        ASSERT_EQ(to_hex(results[i].point), to_hex(expected[first + i]))
            << to_hex(part[i].scalar) << ' ' << to_hex(part[i].point);
      }
    }
  }
}

TEST(TinyCurves, EveryPointTimesEveryScalar) {
  for (const Reference& r : tiny_curves()) {
    for (const std::size_t batch : {27, 1000}) expect_products(r, r.all_points(), 256, batch);
  }
}

TEST(TinyCurves, EveryScalarWhereStepsSkipTheirChecks) {
  const Reference prime_order = Reference::tiny("weierstrass", 263, 1, 25);
  const Reference with_cofactor = Reference::tiny("weierstrass", 563, 1, 20);
  ASSERT_EQ(detail::proven_order_bits(prime_order.curve), 8);
  ASSERT_EQ(detail::proven_order_bits(with_cofactor.curve), 8);
  expect_products(prime_order, {prime_order.generator()}, 65536, 4096);
  // A point of order 2 among the others, and one outside the subgroup.
  const auto points = with_cofactor.all_points();
  const Xy small =
      *std::find_if(points.begin(), points.end(), [](const Xy& p) { return p && p->second == 0; });
  for (const std::size_t batch : {27, 1000}) {
    expect_products(with_cofactor, {small, with_cofactor.add(small, with_cofactor.generator())}, 2500, batch);
  }
}

TEST(TinyCurves, EveryScalarThroughTheEndomorphism) {
  // The larger curve has over 2^16 points, so its half-length scalars reach the steps that skip their checks.
  const Reference small = Reference::tiny("weierstrass", 43, 0, 7);
  const Reference large({.name = "j0",
                         .form = "weierstrass",
                         .modulus = 66529,
                         .a = 0,
                         .b = 19,
                         .gx = 1,
                         .gy = 9993,
                         .order = 66601,
                         .cofactor = 1});
  ASSERT_TRUE(detail::Endomorphism::of(small.curve) && detail::Endomorphism::of(large.curve)->order_bits > 6);
  expect_products(small, small.all_points(), 256, 1000);
  expect_products(large, {large.generator()}, 66601 + 100, 4096);
}

Reference binary_curve(int polynomial, int a, int b, std::pair<int, int> g, int order, int cofactor) {
  return Reference({.name = "binary",
                    .form = "binary",
                    .modulus = polynomial,
                    .a = a,
                    .b = b,
                    .gx = g.first,
                    .gy = g.second,
                    .order = order,
                    .cofactor = cofactor});
}

TEST(TinyCurves, EveryScalarInBaseTau) {
  // Large enough to reach the steps that skip their checks. The second points generate the whole group.
  const Reference a_zero = binary_curve(0x201b, 0, 1, {4793, 7108}, 2003, 4);
  const Reference a_one = binary_curve(0x20009, 1, 1, {18497, 95048}, 65587, 2);
  ASSERT_TRUE(detail::Frobenius::of(a_zero.curve) && detail::Frobenius::of(a_one.curve));
  ASSERT_EQ(detail::proven_order_bits(a_zero.curve), 10);
  expect_products(a_zero, {a_zero.generator(), std::pair{3, 6570}}, 8012 + 100, 4096);
  expect_products(a_zero, {a_zero.generator()}, 2003 + 100, 27);
  expect_products(a_zero, {a_zero.multiply(2003, std::pair{3, 6570})}, 300, 300);
  expect_products(a_one, {std::pair{8, 42497}}, 2 * 65587 + 100, 4096);
}

TEST(TinyCurves, EveryScalarThroughRunsOfSlopeDoublings) {
  const Reference r = binary_curve(0x805, 0, 15, {1150, 284}, 521, 4);
  ASSERT_EQ(detail::proven_order_bits(r.curve), 9);
  expect_products(r, {std::pair{1, 477}}, 65536, 4096);
  // A point of order 4, at which such a run would divide by zero.
  expect_products(r, {r.generator(), r.multiply(521, std::pair{1, 477})}, 300, 600);
}

TEST(TinyCurves, EverySumAndOpposite) {
  for (const Reference& r : tiny_curves()) {
    const Curve curve = detail::CurveAccess::make(r.curve);
    const auto points = r.all_points();
    for (const Xy& p : points) {
      ASSERT_EQ(curve.negate(r.encode(p)), r.encode(r.negate(p))) << r.curve.name;
      for (const Xy& q : points)
        ASSERT_EQ(curve.add(r.encode(p), r.encode(q)), r.encode(r.add(p, q))) << r.curve.name;
    }
  }
}

TEST(TinyCurves, ExactlyTheEncodingsOfPointsAreAccepted) {
  for (const Reference& r : tiny_curves()) {
    std::set<Bytes> valid;
    for (const Xy& p : r.all_points()) valid.insert({r.encode(p), r.encode(p, PointFormat::uncompressed)});
    // The neutral element of an Edwards curve also has coordinates.
    if (r.curve.form == "edwards") valid.insert({{3, 0}, {4, 0, 1}});
    std::vector<Bytes> tried{{}, {0}, {0, 0}, {4}};
    for (std::uint8_t x = 0; x < 70; ++x) {
      for (std::uint8_t tag = 0; tag < 8; ++tag) tried.push_back({tag, x});
      for (std::uint8_t y = 0; y < 70; ++y) tried.push_back({4, x, y});
    }
    const std::vector<ByteView> views(tried.begin(), tried.end());
    for (const Backend backend : available_backends(r.curve)) {
      const Results results =
          detail::CurveAccess::make(r.curve).multiply(Bytes{1}, views, {.backend = backend});
      for (std::size_t i = 0; i < tried.size(); ++i) {
        ASSERT_EQ(results[i].ok(), valid.contains(tried[i])) << r.curve.name << ' ' << to_hex(tried[i]);
      }
    }
  }
}

}  // namespace
}  // namespace parcurve::test
