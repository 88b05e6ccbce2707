// Encryption by a chosen method.
#include "parcurve/method.hpp"
#include "parcurve/protocol/encrypted_layout.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "support/fixtures.hpp"
#include "support/gmp_allocations.hpp"

namespace parcurve::test {
namespace {

Options for_study(Method method, std::size_t threads = 1) {
  return {.threads = threads, .public_scalars = true, .method = std::move(method)};
}

TEST(EncryptionMethods, AFileOpensWhateverMethodWroteIt) {
  const std::vector<std::pair<const char*, Options>> cases{
      {"dik256", for_study({.coordinates = "homogeneous", .algorithm = "naf"})},
      {"dik256", for_study({.coordinates = "homogeneous", .algorithm = "naf", .executor = "tasks"}, 2)},
      {"dik256", {.threads = 2, .method = {.algorithm = "ladder", .strategy = "split"}}},
      {"dik256", {.method = {.executor = "lanes"}}},
      {"P-224", {.backend = Backend::portable, .method = {.executor = "lanes"}}},
      {"P-224", {.format = PointFormat::rfc8032, .threads = 1, .backend = Backend::portable}},
      {"curve25519", for_study({.field = "gmp", .coordinates = "affine"})},
      {"edwards25519", {.method = {.coordinates = "extended"}}},
      {"K-163", {.threads = 2, .method = {.coordinates = "lopez-dahab"}}},
      {"K-163", for_study({.field = "comb-left"})}};
  Random random;
  for (const auto& [name, options] : cases) {
    SCOPED_TRACE(name + ("\n" + explain_protocol(Curve::named(name), options)));
    const PrivateKey key = PrivateKey::generate(Curve::named(name), weak);
    const Bytes message = random.bytes(40);
    for (const Scheme scheme : {Scheme::hpke, Scheme::elgamal}) {
      EXPECT_EQ(decrypt(key, encrypt(key.public_key(), message, scheme, options), scheme), message);
      EXPECT_EQ(decrypt(key, encrypt(key.public_key(), message, scheme), scheme, options), message);
    }
  }
}

TEST(EncryptionMethods, HpkeTakesPartsOnRistrettoAndOnlyTheLadderOnX25519) {
  const Options ladder{.method = {.algorithm = "ladder"}};
  for (const char* name : {"ristretto255", "x25519"}) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name));
    EXPECT_EQ(decrypt(key, encrypt(key.public_key(), Bytes{1}, Scheme::hpke, ladder)), Bytes{1});
    EXPECT_EQ(decrypt(key, encrypt(key.public_key(), Bytes{1}), Scheme::hpke, ladder), Bytes{1});
  }
  const PrivateKey key = PrivateKey::generate(Curve::named("x25519"));
  EXPECT_ERROR(encrypt(key.public_key(), Bytes{}, Scheme::hpke, for_study({.algorithm = "naf"})),
               "only on the tuned path");
}

// The ladder's work depends only on a scalar's leading zeros, so a count of allocations is a count of
// multiplications.
TEST(EncryptionMethods, EveryMultiplicationRunsOnTheNamedPartsAndTheKeysOwnForm) {
  const Curve curve = Curve::named("dik256");
  const PrivateKey key(curve, bytes_of(curve.parameters().order / 2, curve.scalar_size()));
  const Options options = for_study({.field = "gmp", .coordinates = "homogeneous", .algorithm = "ladder"});
  const auto one_product = [&](const Curve& on) {
    // The first call builds the curve's engine, which takes GMP too.
    on.multiply(key.scalar(), on.generator());
    return static_cast<double>(gmp_allocations([&] { on.multiply(key.scalar(), on.generator(), options); }));
  };
  const double own = one_product(curve);
  const double tolerance = 0.03;
  ASSERT_GT(std::abs(one_product(curve.weierstrass()) / own - 1), 2 * tolerance);

  const Bytes three_blocks(2 * ElGamalLayout(curve).block_size(), 7);
  for (const auto& [scheme, pairs] : {std::pair{Scheme::hpke, 1}, {Scheme::elgamal, 3}}) {
    Bytes file;
    const auto seal = [&, scheme = scheme] {
      file = encrypt(key.public_key(), three_blocks, scheme, options);
    };
    const auto open = [&, scheme = scheme] { decrypt(key, file, scheme, options); };
    encrypt(key.public_key(), three_blocks, scheme);
    // The sender's scalars are random, and so is the number of their leading zeros.
    EXPECT_NEAR(static_cast<double>(gmp_allocations(seal)) / (2 * pairs * own), 1, 0.15);
    EXPECT_NEAR(static_cast<double>(gmp_allocations(open)) / (pairs * own), 1, tolerance);
  }
}

TEST(EncryptionMethods, ABadMethodIsRefusedBeforeAnyOutput) {
  const PrivateKey key = PrivateKey::generate(Curve::named("dik256"));
  const std::vector<std::pair<Options, const char*>> cases{
      {{.method = {.algorithm = "naf"}}, "timing can then show the private key or the message"},
      {{.method = {.coordinates = "extended"}}, "no formulas for the tripling form"},
      {{.method = {.coordinates = "jacobian", .algorithm = "tuned"}}, "chooses its own coordinates"},
      {{.threads = 2000}, "the limit is 1024 threads"}};
  for (const Scheme scheme : {Scheme::hpke, Scheme::elgamal}) {
    const Bytes file = encrypt(key.public_key(), Bytes{}, scheme);
    const Sink unused = [](ByteView /*bytes*/) { ADD_FAILURE() << "the sink was called"; };
    for (const auto& refusal : cases) {
      EXPECT_ERROR(encrypt(key.public_key(), source_of({}), unused, scheme, refusal.first), refusal.second);
      EXPECT_ERROR(decrypt(key, source_of(file), unused, scheme, refusal.first), refusal.second);
    }
  }
}

// A changed file can hold any points, so the change of form must be right on those that it treats apart.
TEST(EncryptionMethods, PartsAgreeWithTheTunedPathOnExceptionalPairs) {
  const PrivateKey key(Curve::named("edwards25519"), Bytes{7});
  const Curve image = key.curve().weierstrass();
  const ElGamalLayout layout(image);
  // The cofactor is 8, so 4 n times a point has order 1 or 2.
  const mpz_class& n = image.parameters().order;
  Bytes order_two;
  for (std::uint8_t x = 1; order_two.size() <= 1; ++x) {
    Bytes point(layout.point_size);
    point.front() = 2;
    point.back() = x;
    const Results product = image.multiply(bytes_of(4 * n, 32), std::array{ByteView(point)});
    order_two.assign(product[0].point.begin(), product[0].point.end());
  }
  const Bytes hint = image.multiply(Bytes{1}, image.generator());
  const Bytes mask = image.multiply(key.scalar(), hint);
  for (const Bytes& masked : {Bytes{0}, order_two, image.add(order_two, mask), image.negate(mask), mask}) {
    Bytes file = encrypt(key.public_key(), Bytes(layout.block_size()), Scheme::elgamal);
    const auto pair = file.begin() + ElGamalLayout::pairs_start;
    std::ranges::copy(masked, std::ranges::copy(hint, pair).out);
    const Options parts{.method = {.coordinates = "extended"}};
    const Bytes block_point = image.add(masked, image.negate(mask));
    if (block_point.size() == 1) {
      EXPECT_ERROR(decrypt(key, file, Scheme::elgamal, parts), "changed or cut short");
      continue;
    }
    EXPECT_EQ(to_hex(decrypt(key, file, Scheme::elgamal, parts)),
              to_hex(ByteView(block_point).subspan(1 + layout.block_place(), layout.block_size())));
  }
}

}  // namespace
}  // namespace parcurve::test
