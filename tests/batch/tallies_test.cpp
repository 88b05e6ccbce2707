// Sums, small logarithms, operators, and keys as values.
#include "batch/values.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

using Integers = std::vector<std::int64_t>;

PointBatch times_g(const Curve& curve, const Integers& values) {
  return multiply_generator(ScalarBatch::of(curve, values));
}

/// A failure is its status, negated.
Integers logs_of(const PointBatch& p, std::uint64_t bound, const Options& options = {}) {
  Integers values;
  for (const auto [status, value] : small_log_vartime(p, bound, options))
    values.push_back(status == Status::ok ? static_cast<std::int64_t>(value)
                                          : -static_cast<std::int64_t>(status));
  return values;
}
constexpr auto none = -static_cast<std::int64_t>(Status::no_small_log);

/// On these, terms are often equal, opposite or infinite.
TEST(Tallies, SumsOnTinyCurvesFollowTheGroupLaw) {
  Random random;
  for (const Reference& r : tiny_curves()) {
    const Curve curve = detail::CurveAccess::make(r.curve);
    const std::vector<Xy> all = r.all_points();
    const auto terms = each_of(300, [&](std::size_t /*i*/) { return random.pick(all); });
    const auto groups =
        each_of(terms.size(), [&](std::size_t /*i*/) { return random.index(1 + random.index(60)); });
    std::vector<Xy> totals(61);
    Xy whole;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      totals[groups[i]] = r.add(totals[groups[i]], terms[i]);
      whole = r.add(whole, terms[i]);
    }
    for (const Options& options : on_each_backend()) {
      EXPECT_EQ(hexes_of(sum(points_of(curve, r, terms), {groups, 61}, options)), hexes_of(r, totals));
      EXPECT_EQ(hexes_of(sum(points_of(curve, r, terms), options)), hexes_of(r, {whole}));
    }
  }
}

TEST(Tallies, SumsAgreeWithIntegers) {
  Random random;
  for (const char* name : {"P-256", "ristretto255", "edwards25519", "K-163"}) {
    const Curve curve = Curve::named(name);
    const Integers values =
        each_of(5001, [&](std::size_t /*i*/) { return static_cast<std::int64_t>(random.index(99)) - 49; });
    const auto groups = each_of(values.size() - 1, [](std::size_t i) { return i < 4000 ? 3 : i % 3; });
    Numbers totals(5);
    for (std::size_t i = 0; i < groups.size(); ++i) totals[groups[i]] += values[i + 1];
    for (mpz_class& total : totals) total = detail::residue(total, curve.parameters().order);
    const ScalarBatch k = ScalarBatch::of(curve, values).slice(1, groups.size());
    EXPECT_EQ(numbers_of(sum(k, {groups, 5})), totals);
    EXPECT_EQ(hexes_of(sum(times_g(curve, values).slice(1, groups.size()), {groups, 5}, {.threads = 2})),
              hexes_of(multiply_generator(scalars_of(curve, totals))));
  }
}

TEST(Tallies, AFailureStaysInItsGroup) {
  const Curve curve = Curve::named("P-256");
  const PointBatch p = PointBatch::decode(
      curve, {curve.generator(), Bytes{9}, curve.generator(), Bytes(33, 2), curve.generator()});
  const std::vector<std::size_t> groups{1, 0, 0, 0, 1};
  EXPECT_EQ(logs_of(sum(p, {groups, 3}), 9), (Integers{-static_cast<int>(Status::malformed_point), 2, 0}));
  EXPECT_EQ(sum(p).status(0), Status::malformed_point);
  EXPECT_EQ(hexes_of(sum(p.slice(0, 0))), Hexes{"00"});
  EXPECT_EQ(sum(p.slice(0, 0), Groups{}).size(), 0);
  EXPECT_EQ(sum(ScalarBatch::decode(curve, {Bytes{1}, Bytes()})).status(0), Status::malformed_scalar);
  EXPECT_THROW(sum(p, {groups, 1}), std::out_of_range);
  EXPECT_THROW(sum(p, {groups, SIZE_MAX}), std::bad_alloc);
  EXPECT_ERROR(sum(p[0], {groups, 2}), "one group number");
  EXPECT_ERROR(sum(PointBatch::decode(Curve::named("x25519"), Bytes(32, 9))), "no y");
  EXPECT_ERROR(sum(ScalarBatch::random(Curve::named("x25519"), 0)), "no arithmetic");
}

TEST(Tallies, SmallLogsAreExactAtEveryBound) {
  for (const char* name : {"brainpoolP160r1", "ristretto255", "edwards25519", "curve25519", "K-163"}) {
    const Curve curve = Curve::named(name);
    const Integers values = each_of(44, [](std::size_t i) { return static_cast<std::int64_t>(i) - 2; });
    // Decoding gives ristretto255's elements other points than multiplying does.
    const Results encoded = times_g(curve, values).encode();
    const PointBatch p =
        PointBatch::decode(curve, each_of(values.size(), [&](std::size_t i) { return encoded[i].point; }));
    for (const std::int64_t bound : {1, 2, 3, 4, 7, 16, 39, 40}) {
      const auto expected = each_of(values.size(), [&](std::size_t i) {
        return values[i] >= 0 && values[i] < bound ? values[i] : none;
      });
      EXPECT_EQ(logs_of(p, bound), expected) << name;
      for (const std::size_t i : {bound + 1, bound + 2})
        EXPECT_EQ(logs_of(p[i], bound), Integers{expected[i]});
    }
  }
}

TEST(Tallies, SmallLogsOfLargeBoundsAndBatches) {
  const Curve curve = Curve::named("brainpoolP160r1");
  const std::int64_t bound = std::int64_t{1} << 28;
  EXPECT_EQ(logs_of(times_g(curve, {bound - 1, bound, 123456789}), bound),
            (Integers{bound - 1, none, 123456789}));
  const Integers many = each_of(8200, [](std::size_t i) { return static_cast<std::int64_t>(i * 7 % 9001); });
  EXPECT_EQ(logs_of(times_g(curve, many), 9001), many);
  for (const std::uint64_t wrong : {std::uint64_t{0}, max_small_log_bound + 1})
    EXPECT_ERROR(logs_of(times_g(curve, {1}), wrong), "from 1 to 2^48");
}

TEST(Tallies, SmallLogsWhereTheBoundPassesTheOrder) {
  std::size_t tried = 0;
  for (const Reference& r : tiny_curves()) {
    const Curve curve = detail::CurveAccess::make(r.curve);
    if (!detail::CurveAccess::state(curve).has_prime_order()) continue;
    ++tried;
    const std::vector<Xy> all = r.all_points();
    Integers expected(all.size(), none);
    for (int v = 0; v < r.curve.order; ++v)
      expected[std::ranges::find(all, r.multiply(v, r.generator())) - all.begin()] = v;
    EXPECT_EQ(logs_of(points_of(curve, r, all), 1000), expected);
  }
  EXPECT_GT(tried, 0);
}

TEST(Values, OperatorsAndNegativeIntegers) {
  const Curve curve = Curve::named("P-256");
  const mpz_class& n = curve.parameters().order;
  const ScalarBatch k = ScalarBatch::of(curve, Integers{-1, INT64_MIN, INT64_MAX});
  EXPECT_EQ(numbers_of(k), (Numbers{n - 1, n - (mpz_class(1) << 63), (mpz_class(1) << 63) - 1}));
  const ScalarBatch three = ScalarBatch::of(curve, Integers{3});
  const PointBatch p = times_g(curve, {10, 20});
  EXPECT_EQ(logs_of(three * p - p[0] + -p, 99), (Integers{10, 30}));
  EXPECT_EQ(logs_of((three * three - -three + three) * PreparedPoint(p[0]), 999), Integers{150});
}

TEST(Values, KeysStandForTheirScalarsAndPoints) {
  for (const char* name : {"P-256", "x25519", "ristretto255", "edwards25519", "curve448", "dik256"}) {
    const Curve curve = Curve::named(name);
    const std::vector<PrivateKey> keys = PrivateKey::generate(curve, 2);
    const auto product = [&](const PrivateKey& key) {
      return to_hex(curve.multiply(key.scalar(), curve.generator()));
    };
    EXPECT_EQ(hexes_of(multiply_generator(ScalarBatch::of(curve, keys))),
              (Hexes{product(keys[0]), product(keys[1])}));
    EXPECT_EQ(hexes_of(keys[0].public_key()), Hexes{product(keys[0])}) << name;
    EXPECT_TRUE(equal(keys[0] * keys[1].public_key(), multiply(keys[1], keys[0].public_key()))[0]);
    EXPECT_ERROR(ScalarBatch::of(Curve::named("P-384"), keys), "the key is on");
  }
  const PrivateKey signing = PrivateKey::generate(Curve::named("ed25519"));
  EXPECT_EQ(hexes_of(signing.public_key(), PointFormat::rfc8032),
            Hexes{to_hex(signing.public_key().point())});
  EXPECT_ERROR(multiply_generator(signing), "a seed");
}

TEST(Values, KeyAgreementCanInsistOnUncompressedPeers) {
  const PrivateKey key(Curve::named("P-256"), Bytes{1});
  const ByteView point = key.public_key().point();
  const Bytes compressed = key.curve().multiply(Bytes{1}, point);
  Bytes hybrid(point.begin(), point.end());
  hybrid[0] = compressed[0] | 4;
  const std::vector<ByteView> peers{compressed, point, hybrid, {}};
  const std::string x = to_hex(point.subspan(1, 32));
  const std::string refused(describe(Status::not_uncompressed));
  const std::string empty(describe(Status::malformed_point));
  EXPECT_EQ(hexes_of(derive(key, peers)), (Hexes{x, x, x, empty}));
  EXPECT_EQ(hexes_of(derive(key, peers, Ecdh::plain, {.require_uncompressed = true})),
            (Hexes{refused, x, refused, empty}));
  const PrivateKey other = PrivateKey::generate(Curve::named("x25519"));
  EXPECT_TRUE(
      derive(other, std::array{other.curve().generator()}, Ecdh::plain, {.require_uncompressed = true})[0]
          .ok());
}

}  // namespace
}  // namespace parcurve::test
