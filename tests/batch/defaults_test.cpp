// Inputs on which a plain answer would be wrong or unsafe, and so fail.
#include "batch/values.hpp"
#include "engine/pipeline/target.hpp"
#include "parcurve/protocol/keys.hpp"

namespace parcurve::test {
namespace {

TEST(Defaults, AnEmptyScalarIsNotZero) {
  const Curve curve = Curve::named("P-256");
  const std::vector<Bytes> scalars{{2}, {}};
  EXPECT_ERROR(curve.multiply(scalars[1], curve.generator()), "empty");
  for (const ScalarBatch& k : {ScalarBatch::decode(curve, scalars), ScalarBatch::reduce(curve, scalars)}) {
    EXPECT_EQ(k.status(0), Status::ok);
    EXPECT_EQ(sum_of_products(k, PointBatch::decode(curve, curve.generator())).status(0),
              Status::malformed_scalar);
  }
}

TEST(Defaults, OnePointGetsTablesWhereTheManualSays) {
  for (const Options& options : on_each_backend()) {
    const auto tables_from = [&](const char* name) {
      return detail::Target(Curve::named(name), options).engine(4096).facts().tables_from;
    };
    for (const char* name : {"P-256", "P-521", "ristretto255"}) EXPECT_EQ(tables_from(name), 48U) << name;
    for (const char* name : {"B-163", "K-163"}) EXPECT_LE(tables_from(name), 512U) << name;
    for (const char* name : {"x25519", "x448", "bench1024m"}) EXPECT_EQ(tables_from(name), SIZE_MAX) << name;
  }
}

TEST(Defaults, APeerOfSmallOrderFailsOnX25519AndX448) {
  for (const char* name : {"x25519", "x448"}) {
    const Curve curve = Curve::named(name);
    const Bytes k(curve.scalar_size(), 0x55);
    // The points with x = 0 and x = 1 have the orders 2 and 4.
    std::vector<Bytes> peers(20, Bytes(curve.field_size()));
    peers[1][0] = 1;
    peers[2].assign(curve.generator().begin(), curve.generator().end());
    const std::vector<ByteView> views(peers.begin(), peers.end());
    std::vector<Options> ways = on_each_backend();
    ways.push_back({.method = {.algorithm = "ladder"}});
    for (const Options& options : ways) {
      const PointBatch products =
          multiply(ScalarBatch::decode(curve, k), PointBatch::decode(curve, peers), options);
      const Results results = curve.multiply(k, views, options);
      for (std::size_t i = 0; i < peers.size(); ++i) {
        EXPECT_EQ(results[i].status, i == 2 ? Status::ok : Status::not_in_subgroup);
        EXPECT_EQ(products.status(i), results[i].status);
      }
    }
    EXPECT_ERROR(curve.multiply(k, peers[0]), "subgroup");
  }
}

TEST(Defaults, InfinityHasNoX) {
  const Curve curve = Curve::named("P-256");
  const Results xs =
      PointBatch::decode(curve, {Bytes{0}, curve.generator()}).encode({.format = PointFormat::x});
  EXPECT_EQ(xs[0].status, Status::point_at_infinity);
  EXPECT_EQ(to_hex(xs[1].point), to_hex(curve.generator().subspan(1, 32)));
  EXPECT_ERROR(curve.multiply(Bytes{0}, curve.generator(), {.format = PointFormat::x}), "infinity");
}

TEST(Defaults, ACountPastTheMemoryIsRefusedAtOnce) {
  const Curve curve = Curve::named("P-256");
  for (const std::size_t count : {std::size_t{1} << 40, SIZE_MAX / 32 + 2}) {
    EXPECT_THROW(ScalarBatch::random(curve, count), std::bad_alloc);
    EXPECT_THROW(PrivateKey::generate(curve, count), std::bad_alloc);
  }
}

TEST(Defaults, ScalarsTakeTheFormatThatPointsDo) {
  const Curve curve = Curve::named("edwards25519");
  const Options rfc8032{.format = PointFormat::rfc8032};
  Bytes little(32);
  little[0] = 1;
  little[1] = 2;
  const ScalarBatch k = ScalarBatch::decode(curve, {little, Bytes{1, 2}}, rfc8032);
  EXPECT_EQ(integer_of(k.encode(0)), 0x201);
  EXPECT_EQ(k.encode(0, rfc8032), little);
  EXPECT_EQ(k.status(1), Status::malformed_scalar);
  little.resize(64, 0xff);
  EXPECT_EQ(integer_of(ScalarBatch::reduce(curve, little, rfc8032).encode(0)),
            integer_of(Bytes(little.rbegin(), little.rend())) % curve.parameters().order);
  EXPECT_THROW(ScalarBatch::decode(Curve::named("P-256"), little, rfc8032), std::invalid_argument);
}

}  // namespace
}  // namespace parcurve::test
