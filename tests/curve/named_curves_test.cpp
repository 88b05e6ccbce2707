#include "engine/pipeline/pipeline.hpp"
#include "engine/sum/public_sums.hpp"
#include "peers/openssl.hpp"
#include "support/affine_batch.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

class NamedCurve : public ::testing::TestWithParam<std::string> {
 protected:
  /// OpenSSL's product where it has the curve, else the textbook's.
  Bytes expected(const Request& request, PointFormat format = PointFormat::compressed) {
    if (in_openssl) return openssl.multiply(request.scalar, request.point, format);
    const PointCoordinates p = curve.decode(request.point);
    EXPECT_TRUE(reference.contains(integer_of(p.x), integer_of(p.y)));
    return reference.encode(
        reference.multiply(integer_of(request.scalar), std::pair{integer_of(p.x), integer_of(p.y)}), format);
  }

  Bytes random_point(PointFormat format) { return expected({random.bytes(3), curve.generator()}, format); }

  Curve curve = Curve::named(GetParam());
  Reference reference{curve.parameters()};
  bool in_openssl = peers::OpensslCurve::knows(curve.parameters());
  peers::OpensslCurve openssl{curve.parameters()};
  /// Too large for the lanes, and too slow for many cases.
  bool wide = curve.field_size() > 72;
  Random random;
};

TEST_P(NamedCurve, EdgeAndRandomScalarsOnEveryPath) {
  const mpz_class& n = curve.parameters().order;
  const mpz_class limit = mpz_class(1) << (8 * curve.scalar_size());
  std::vector<mpz_class> values{limit - 1, limit - 2, limit / 2, n / 2, n / 2 + 1, 2 * n % limit};
  for (int offset = 0; offset < 64; offset += offset < 4 ? 1 : 2) {
    values.insert(values.end(), {offset + offset / 8 % 2, n - offset, n + offset + 1});
  }
  while (values.size() < 130) values.push_back(random.below(limit));
  if (wide) values.resize(12);

  const std::vector<Bytes> points{random_point(PointFormat::compressed),
                                  random_point(PointFormat::uncompressed)};
  std::vector<Bytes> scalars(values.size());
  std::vector<Request> requests;
  std::vector<std::string> products;
  for (std::size_t i = 0; i < values.size(); ++i) {
    scalars[i] = bytes_of(values[i], curve.scalar_size());
    requests.push_back({scalars[i], points[i % 2]});
    products.push_back(to_hex(expected(requests[i])));
  }
  const auto expect_batch = [&](std::size_t count, Backend backend) {
    std::vector<Request> batch(count);
    for (std::size_t i = 0; i < count; ++i) batch[i] = requests[i % requests.size()];
    const Results results = curve.multiply(batch, {.threads = 1, .backend = backend});
    for (std::size_t i = 0; i < count; ++i)
      ASSERT_EQ(to_hex(results[i].point), products[i % values.size()])
          << values[i % values.size()] << " of " << count;
  };
  for (const Backend backend : available_backends()) {
    expect_batch(wide ? values.size() : std::max(values.size(), affine_batch(curve, backend)), backend);
    if (!wide) expect_batch(21, backend);
  }
  // Single calls on primes have arithmetic of their own.
  for (std::size_t i = 0; i < (curve.parameters().is_binary() ? 12 : requests.size()); ++i)
    EXPECT_EQ(to_hex(curve.multiply(requests[i].scalar, requests[i].point)), products[i]);

  // So do the public scalars of a verification.
  if (curve.parameters().is_binary() || curve.field_size() > 72) return;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const auto compute = [&](detail::Chunk& chunk) {
      const std::size_t words = detail::divide_up(curve.scalar_size(), 8);
      detail::PublicProduct product{{1, words}, chunk.points[0]};
      detail::read_big_endian(requests[i].scalar, product.scalars[0]);
      chunk.points[0] = detail::sum_vartime(chunk, {1, words}, {&product, 1}, nullptr);
    };
    const Results results =
        detail::run_batch(detail::Target(curve),
                          {.size = 1, .points = {{detail::always(requests[i].point)}}, .compute = compute});
    EXPECT_EQ(to_hex(results[0].point), products[i]) << values[i];
  }
}

TEST_P(NamedCurve, OneScalarForManyPointsWithBadNeighbours) {
  const Bytes scalar = random.bytes(curve.scalar_size());
  const Bytes good = random_point(PointFormat::uncompressed);
  Bytes off_curve = good;
  off_curve.back() ^= 1;
  Bytes too_large = Bytes(curve.field_size(), 0xff);
  too_large.insert(too_large.begin(), 2);
  const Bytes infinity{0};
  const std::string product = to_hex(expected({scalar, good}, PointFormat::uncompressed));
  const std::vector<std::tuple<ByteView, Status, std::string>> cases{
      {good, Status::ok, product},
      {off_curve, Status::not_on_curve, ""},
      {infinity, Status::ok, "00"},
      {ByteView(good).first(9), Status::malformed_point, ""},
      {too_large, Status::coordinate_out_of_range, ""}};
  std::vector<ByteView> points(wide ? 5 : 140);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = std::get<0>(cases[i % cases.size()]);
  const Results results = curve.multiply(scalar, points, {.format = PointFormat::uncompressed, .threads = 1});
  for (std::size_t i = 0; i < points.size(); ++i) {
    ASSERT_EQ(results[i].status, std::get<1>(cases[i % cases.size()])) << i;
    ASSERT_EQ(to_hex(results[i].point), std::get<2>(cases[i % cases.size()])) << i;
  }
}

TEST_P(NamedCurve, MutatedEncodingsAreRefusedOrOnTheCurve) {
  for (int round = 0; round < (wide ? 4 : 40); ++round) {
    Bytes point = random_point(round % 2 == 0 ? PointFormat::compressed : PointFormat::uncompressed);
    point[random.index(point.size())] ^= 1 << random.index(8);
    const bool accepted = error_of([&] { curve.decode(point); }) == "(nothing thrown)";
    // OpenSSL also takes the hybrid format.
    if (in_openssl && point[0] < 6) {
      ASSERT_EQ(accepted, !openssl.multiply(Bytes{1}, point).empty()) << to_hex(point);
    }
    if (!accepted) continue;
    const PointCoordinates p = curve.decode(point);
    ASSERT_TRUE(reference.contains(integer_of(p.x), integer_of(p.y)));
    ASSERT_EQ(curve.encode(p, point[0] == 4 ? PointFormat::uncompressed : PointFormat::compressed), point);
  }
}

INSTANTIATE_TEST_SUITE_P(, NamedCurve, ::testing::ValuesIn(full_curve_names()), name_parameter);

TEST(Rfc7748, AgreesWithOpenssl) {
  Random random;
  for (const char* name : {"x25519", "x448"}) {
    const Curve curve = Curve::named(name);
    peers::OpensslCurve openssl(curve.parameters());
    // Random strings are on the twist half the time. The rest are out of range, or of small order.
    std::vector<Bytes> values{Bytes(curve.field_size(), 0xff), Bytes(curve.field_size()),
                              Bytes(curve.field_size())};
    values[2][0] = 1;
    while (values.size() < 20) values.push_back(random.bytes(curve.field_size()));
    std::vector<Request> requests(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      requests[i] = {values[(i + 2) % values.size()], values[i]};
    for (const Backend backend : available_backends()) {
      const Results results = curve.multiply(requests, {.threads = 1, .backend = backend});
      for (std::size_t i = 0; i < requests.size(); ++i) {
        // Both refuse to give zero.
        const Bytes expected = openssl.multiply(requests[i].scalar, requests[i].point);
        ASSERT_EQ(to_hex(results[i].point), to_hex(expected)) << name << ' ' << i;
      }
    }
    EXPECT_ERROR(curve.add(curve.generator(), curve.generator()), "no y");
  }
}

TEST(NistVectors, Ecdh) {
  const auto rows = vector_rows("ecdh-nist.txt");
  if (rows.empty()) GTEST_SKIP() << "no vectors";
  for (const auto& row : rows) {
    const Curve curve = Curve::named(row[0]);
    const Bytes peer = curve.multiply(bytes_of(curve.parameters().cofactor, 1), from_hex(row[3]));
    const std::vector<ByteView> points(5, peer);
    const Results results =
        curve.multiply(from_hex(row[2]), points, {.format = PointFormat::x, .threads = 1});
    ASSERT_EQ(to_hex(results[4].point), row[4]) << row[0];
  }
}

}  // namespace
}  // namespace parcurve::test
