// Real curves, where sums skip their checks. Each point is a known multiple of G, so the affine law needs
// only one product for each answer.
#include <numeric>
#include <set>

#include "batch/values.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "support/affine_batch.hpp"

namespace parcurve::test {
namespace {

class RealBatches : public ::testing::TestWithParam<std::string> {
 protected:
  /// Edge values, repeats and opposites, among random ones.
  Numbers awkward(std::size_t count) {
    const Numbers few{0, 1, 2, n - 1, n - 2, 31, 32, 33, n / 2, n / 2 + 1};
    return each_of(
        count, [&](std::size_t /*i*/) { return random.index(2) == 0 ? random.pick(few) : random.below(n); });
  }
  PointBatch multiples(const Numbers& logarithms) const {
    return multiply_generator(scalars_of(curve, logarithms));
  }
  Hexes reference(const mpz_class& logarithm) const {
    return hexes_of(r, {r.multiply(logarithm % n, r.generator())});
  }

  /// The reference is slow, so the other items are compared with the generator's products.
  void expect_multiples(const PointBatch& got, Numbers logarithms) const {
    for (mpz_class& k : logarithms) k %= n;
    EXPECT_EQ(hexes_of(got), hexes_of(multiples(logarithms)));
    EXPECT_EQ(hexes_of(got[0]), reference(logarithms[0]));
  }

  const Curve curve = Curve::named(GetParam());
  const Reference r{curve.parameters()};
  const mpz_class n = r.curve.order;
  Random random;
};
INSTANTIATE_TEST_SUITE_P(, RealBatches,
                         ::testing::Values("brainpoolP160r1", "secp256k1", "secp256r1", "secp384r1",
                                           "edwards25519", "sect163k1", "sect163r2"),
                         name_parameter);

TEST_P(RealBatches, Sums) {
  for (const std::size_t size : {3, 41, 900}) {
    const Numbers k = awkward(size);
    const Numbers logarithms = awkward(size);
    const Hexes sum = reference(std::inner_product(k.begin(), k.end(), logarithms.begin(), mpz_class(0)));
    const PointBatch p = multiples(logarithms);
    for (const Options& secret : on_each_backend(size == 900 ? 2 : 1)) {
      for (const Options& options : {secret, with_public_scalars(secret)})
        EXPECT_EQ(hexes_of(sum_of_products(scalars_of(curve, k), p, options)), sum) << size;
    }
  }
}

TEST_P(RealBatches, SumsOfOneTermAndOfTermsThatCancel) {
  const mpz_class k = random.below(n);
  const PointBatch p = multiples(Numbers(100, 5));
  for (const Options& options : {Options{}, with_public_scalars({})}) {
    EXPECT_EQ(hexes_of(sum_of_products(scalars_of(curve, {k}), p, options)), reference(500 * k));
    EXPECT_EQ(hexes_of(sum_of_products(scalars_of(curve, {k}), PointBatch::join({p, negate(p)}), options)),
              Hexes{"00"});
    EXPECT_EQ(hexes_of(sum_of_products(scalars_of(curve, Numbers(100, k)), p[0], options)),
              reference(500 * k));
  }
}

TEST_P(RealBatches, MultiplyAddAndPreparedPoints) {
  for (const std::size_t size : {std::size_t{2}, std::size_t{9}, affine_batch(curve)}) {
    const Numbers a = awkward(size), b = awkward(size), p = awkward(size), q = awkward(size);
    const PreparedPoint prepared(multiples({77}));
    for (const Options& options : on_each_backend()) {
      expect_multiples(
          multiply_add(scalars_of(curve, a), multiples(p), scalars_of(curve, b), multiples(q), options),
          each_of(size, [&](std::size_t i) { return mpz_class(a[i] * p[i] + b[i] * q[i]); }));
      expect_multiples(multiply(scalars_of(curve, a), prepared, options),
                       each_of(size, [&](std::size_t i) { return mpz_class(77 * a[i]); }));
    }
  }
  // With P = Q and one scalar, every step adds a point to itself but for the blind.
  const Numbers p = awkward(affine_batch(curve));
  const ScalarBatch k = scalars_of(curve, {n - 3});
  expect_multiples(multiply_add(k, multiples(p), k, multiples(p), {.threads = 1}),
                   each_of(p.size(), [&](std::size_t i) { return mpz_class((n - 6) * p[i]); }));
}

TEST_P(RealBatches, OnePointOrAPreparedOneWithManyScalars) {
  for (const std::size_t size :
       {std::size_t{1}, std::size_t{49}, std::max<std::size_t>(affine_batch(curve), 513)}) {
    const Numbers a = awkward(size), b = awkward(size), q = awkward(size);
    const ScalarBatch as = scalars_of(curve, a), bs = scalars_of(curve, b);
    for (const Options& options : on_each_backend()) {
      for (const int p : {0, 77}) {
        const PointBatch one = multiples({p});
        // Copies of the point take no tables.
        const PointBatch products = multiply(as, PointBatch::join(std::vector(size, one)), options);
        EXPECT_EQ(hexes_of(products[0]), reference(p * a[0]));
        EXPECT_EQ(hexes_of(multiply(as, one, options)), hexes_of(products));
        for (const PointsOrPrepared& point : std::array<PointsOrPrepared, 2>{one, PreparedPoint(one)}) {
          const auto sums = each_of(size, [&](std::size_t i) { return mpz_class(p * a[i] + b[i] * q[i]); });
          expect_multiples(multiply_add(as, point, bs, multiples(q), options), sums);
          expect_multiples(multiply_add(bs, multiples(q), as, point, options), sums);
          expect_multiples(multiply_add(as[0], point, bs, PreparedPoint(multiples({5})), options),
                           each_of(size, [&](std::size_t i) { return mpz_class(p * a[0] + 5 * b[i]); }));
        }
      }
    }
  }
}

TEST_P(RealBatches, TablesLeaveTheCauseOfAFailureAlone) {
  const ScalarBatch bad_scalar = ScalarBatch::decode(curve, Bytes(200, 1));
  const PointBatch bad_point = PointBatch::decode(curve, Bytes(200, 1));
  ASSERT_NE(bad_scalar.status(0), bad_point.status(0));
  for (const std::size_t size : {2, 520}) {
    const ScalarBatch k = ScalarBatch::random(curve, size);
    EXPECT_EQ(multiply_add(k, multiples({7}), bad_scalar, bad_point).status(1), bad_scalar.status(0));
    EXPECT_EQ(multiply_add(bad_scalar, bad_point, k, multiples({7})).status(1), bad_point.status(0));
  }
}

TEST_P(RealBatches, AJobThatBuildsTablesGetsOneEngine) {
  for (const Options& options : on_each_backend()) {
    std::set<const detail::Engine*> engines;
    detail::run_chunks({curve, options}, {.size = 49, .keeps_one_engine = true},
                       [&](const detail::Chunk& chunk) { engines.insert(&chunk.engine); });
    EXPECT_EQ(engines.size(), 1U);
  }
}

/// The sizes pass each point at which the engine or its coordinates change.
TEST_P(RealBatches, EverySmallSize) {
  const Numbers k = awkward(80), p = awkward(80);
  const ScalarBatch scalars = scalars_of(curve, k);
  const PointBatch points = multiples(p);
  const Hexes products =
      hexes_of(multiples(each_of(k.size(), [&](std::size_t i) { return mpz_class(k[i] * p[i] % n); })));
  for (const Options& options : on_each_backend()) {
    for (const int size : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15, 17, 63, 64, 71, 72, 73, 80}) {
      EXPECT_EQ(hexes_of(multiply(scalars.slice(0, size), points.slice(0, size), options)),
                Hexes(products.begin(), products.begin() + size));
    }
  }
}

TEST_P(RealBatches, TheGeneratorOneAtATimeBeforeAndAfterItHasTables) {
  const Numbers k = awkward(100);
  const Hexes products = hexes_of(
      multiply(scalars_of(curve, k), PointBatch::decode(curve, std::vector(k.size(), curve.generator()))));
  for (const Options& options : on_each_backend()) {
    for (std::size_t i = 0; i < k.size(); ++i)
      ASSERT_EQ(hexes_of(multiply_generator(scalars_of(curve, {k[i]}), options))[0], products[i]) << k[i];
  }
  EXPECT_EQ(hexes_of(multiples({k[0]})), reference(k[0]));
}

TEST_P(RealBatches, ScalarArithmetic) {
  const Numbers a = awkward(600), b = awkward(600);
  const ScalarBatch as = scalars_of(curve, a), bs = scalars_of(curve, b);
  const auto expected = [&](const auto& value) {
    return each_of(a.size(), [&](std::size_t i) { return detail::residue(value(i), n); });
  };
  for (const Options& options : on_each_backend(2)) {
    EXPECT_EQ(numbers_of(add(as, bs, options)), expected([&](std::size_t i) { return a[i] + b[i]; }));
    EXPECT_EQ(numbers_of(subtract(as, bs[3], options)), expected([&](std::size_t i) { return a[i] - b[3]; }));
    EXPECT_EQ(numbers_of(multiply(as, bs, options)), expected([&](std::size_t i) { return a[i] * b[i]; }));
    EXPECT_EQ(numbers_of(negate(as, options)), expected([&](std::size_t i) { return -a[i]; }));
    EXPECT_EQ(numbers_of(sum_of_products(as, bs, options))[0],
              std::inner_product(a.begin(), a.end(), b.begin(), mpz_class(0)) % n);
    const ScalarBatch inverses = invert(as, options);
    for (std::size_t i = 0; i < a.size(); ++i)
      ASSERT_TRUE(a[i] == 0 ? inverses.status(i) == Status::no_inverse
                            : numbers_of(inverses[i])[0] * a[i] % n == 1);
    const std::vector<Bytes> wide = each_of(a.size(), [&](std::size_t i) {
      return i % 2 == 0 ? random.bytes(1 + i / 2) : Bytes(1 + i / 2, 0xff);
    });
    EXPECT_EQ(numbers_of(ScalarBatch::reduce(curve, wide, options)),
              expected([&](std::size_t i) { return integer_of(wide[i]); }));
  }
  EXPECT_EQ(equal(as, bs), each_of(a.size(), [&](std::size_t i) { return a[i] == b[i]; }));
  const Numbers drawn = numbers_of(ScalarBatch::random(curve, 400));
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), drawn.size());
  EXPECT_NEAR(std::ranges::count_if(drawn, [&](const mpz_class& k) { return 2 * k > n; }), 200, 70);
  EXPECT_LT(*std::ranges::max_element(drawn), n);
}

TEST(Batches, PointsOfSmallOrderAreExactInSums) {
  const Curve curve = Curve::named("edwards25519");
  const Reference r(curve.parameters());
  const Xy of_order_two = std::pair{mpz_class(0), mpz_class(r.curve.modulus - 1)};
  Random random;
  for (const Xy& odd_one : {of_order_two, r.add(of_order_two, r.generator())}) {
    std::vector<Xy> points(130, r.generator());
    points[70] = odd_one;
    const mpz_class k = random.below(r.curve.order) | 1;
    const Xy product = r.multiply(k, odd_one);
    const ScalarBatch ks = scalars_of(curve, {k});
    const PointBatch p = points_of(curve, r, points);
    for (const Options& options : {Options{.threads = 1}, with_public_scalars({})})
      EXPECT_EQ(hexes_of(sum_of_products(ks, p, options)),
                hexes_of(r, {r.add(r.multiply(129 * k, r.generator()), product)}));
    EXPECT_EQ(hexes_of(multiply_add(ks, p, scalars_of(curve, {0}), p, {.threads = 1})[70]),
              hexes_of(r, {product}));
    EXPECT_EQ(hexes_of(multiply(ks, PreparedPoint(p[70]))), hexes_of(r, {product}));
  }
}

TEST(Batches, AFailurePassesOnAndDisturbsNoOther) {
  const Curve curve = Curve::named("P-256");
  const Reference r(curve.parameters());
  std::vector<Bytes> encoded(140, r.encode(r.generator()));
  encoded[5] = {4, 1};
  Numbers numbers(140, 2);
  numbers[9] = r.curve.order;
  const PointBatch p = PointBatch::decode(curve, encoded);
  const ScalarBatch k = scalars_of(curve, numbers);
  Hexes expected(140, to_hex(r.encode(r.multiply(4, r.generator()))));
  expected[5] = describe(Status::malformed_point);
  expected[9] = describe(Status::scalar_not_reduced);
  EXPECT_EQ(hexes_of(twice(multiply(k, p))), expected);
  EXPECT_EQ(hexes_of(multiply_add(k[0], p[0], k, p, {.threads = 1})), expected);
  EXPECT_EQ(hexes_of(add(add(p, p), multiply_generator(negate(negate(k))))), expected);
  EXPECT_EQ(hexes_of(multiply(k, PreparedPoint(twice(p[0]))))[9], expected[9]);
  EXPECT_EQ(hexes_of(multiply_add(k, p, k[0], PreparedPoint(p[0]))), expected);
  EXPECT_EQ(hexes_of(multiply_add(k, PreparedPoint(p[0]), k[0], p)), expected);
  EXPECT_EQ(hexes_of(multiply(k.slice(10, 130), p[5])), Hexes(130, expected[5]));
  EXPECT_ERROR(multiply_add(k, PreparedPoint(p[0]), k.slice(0, 2), p[0]), "do not pair");
  EXPECT_ERROR(multiply_add(k, p, k, PreparedPoint(multiply_generator(scalars_of(Curve::named("SM2"), {1})))),
               "curve");
  EXPECT_EQ(sum_of_products(k, p).status(0), Status::malformed_point);
  EXPECT_EQ(sum_of_products(k, p[0], with_public_scalars({})).status(0), Status::scalar_not_reduced);
  EXPECT_EQ(sum_of_products(k, k).status(0), Status::scalar_not_reduced);
  EXPECT_FALSE(p.ok() || equal(p, p)[5] || equal(k, k)[9]);
  EXPECT_TRUE(p.slice(6, 134).ok());
  EXPECT_THROW(k.encode(9), RequestError);
  EXPECT_THROW(PreparedPoint{p[5]}, RequestError);
  EXPECT_EQ(ScalarBatch::decode(curve, Bytes(33, 1)).status(0), Status::scalar_too_large);
  EXPECT_EQ(ScalarBatch::reduce(curve, Bytes(4097)).status(0), Status::number_too_long);
  EXPECT_TRUE(ScalarBatch::reduce(curve, Bytes(4096)).ok());
}

TEST(Batches, AreSlicedJoinedAndPaired) {
  const Curve curve = Curve::named("P-256");
  const ScalarBatch k = scalars_of(curve, {1, 2, 3, 4, 5});
  const PointBatch p = multiply_generator(k);
  const Hexes all = hexes_of(p);
  EXPECT_EQ(hexes_of(PointBatch::join({p.slice(1, 4).slice(2, 2), p.slice(5, 0), p[0]})),
            (Hexes{all[3], all[4], all[0]}));
  EXPECT_EQ(numbers_of(ScalarBatch::join({k.slice(1, 4)[3], k.slice(0, 2)})), (Numbers{5, 1, 2}));
  EXPECT_EQ(add(p[0], p.slice(0, 0)).size(), 0);
  EXPECT_THROW(p[5], std::out_of_range);
  EXPECT_THROW(k.slice(2, SIZE_MAX), std::out_of_range);
  EXPECT_ERROR(add(p, p.slice(0, 2)), "5 and 2 items do not pair");
  EXPECT_ERROR(PointBatch::join({}), "no batch");
  EXPECT_ERROR(p.encode({.format = PointFormat::rfc8032}), "Edwards");

  // One group in two forms has different coordinates.
  const Curve edwards = Curve::named("edwards25519");
  for (const Curve& other : {curve, edwards.weierstrass(), Curve::named("ristretto255")})
    EXPECT_ERROR(multiply(scalars_of(other, {1}), PointBatch::decode(edwards, edwards.generator())),
                 "different curves");
  EXPECT_EQ(hexes_of(multiply(scalars_of(detail::CurveAccess::make(curve.parameters()), {2}), p[0]))[0],
            all[1]);
}

TEST(Batches, TakeNoStringsThatWouldDangle) {
  struct MadeOnDemand {
    static std::size_t size() { return 1; }
    Bytes operator[](std::size_t /*i*/) const { return {5}; }
  };
  static_assert(!std::is_convertible_v<MadeOnDemand, ByteStrings>);
  EXPECT_EQ(numbers_of(ScalarBatch::decode(Curve::named("P-256"), {from_hex("05"), Bytes{1, 0}})),
            (Numbers{5, 256}));
}

TEST(Batches, InfinityIsNoXOnlyPoint) {
  EXPECT_EQ(PointBatch::decode(Curve::named("secp256k1"), Bytes{0}, {.format = PointFormat::x}).status(0),
            Status::malformed_point);
}

TEST(Batches, X25519OnlyMultiplies) {
  const Curve curve = Curve::named("x25519");
  // RFC 7748, section 6.1.
  const ScalarBatch k = ScalarBatch::decode(
      curve, from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"));
  const PointBatch p = multiply_generator(k);
  const PointBatch known =
      PointBatch::decode(curve, from_hex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"));
  EXPECT_TRUE(equal(p, known)[0]);
  const ScalarBatch others = ScalarBatch::random(curve, 9);
  EXPECT_EQ(hexes_of(multiply(others, p)), hexes_of(multiply(k, multiply_generator(others))));
  EXPECT_ERROR(add(p, p), "no y");
  EXPECT_ERROR(twice(p.slice(0, 0)), "no y");
  EXPECT_ERROR(sum_of_products(k, p), "no y");
  EXPECT_ERROR(PreparedPoint{p}, "no y");
  EXPECT_ERROR(add(k, k), "no arithmetic");
}

}  // namespace
}  // namespace parcurve::test
