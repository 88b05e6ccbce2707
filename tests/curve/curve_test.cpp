#include "parcurve/protocol/keys.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

class P256 : public ::testing::Test {
 protected:
  Curve curve = Curve::named("P-256");
  ByteView g = curve.generator();
};

TEST_F(P256, KeepsLeadingZeros) {
  EXPECT_EQ(to_hex(curve.multiply(bytes_of(379, 2), g, {.format = PointFormat::x})),
            "005543894af3d00ed7d740abdbd75c96b06877b787db5f70eea78b90a8d7c00a");
}

TEST_F(P256, AddsEqualPoints) {
  EXPECT_EQ(to_hex(curve.add(g, g)), "037cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978");
}

TEST_F(P256, InfinityEncodesAndDecodes) {
  const Bytes infinity = curve.add(g, curve.negate(g));
  EXPECT_EQ(infinity, Bytes{0});
  EXPECT_TRUE(curve.decode(infinity).x.empty());
  EXPECT_EQ(curve.encode({}), infinity);
}

TEST_F(P256, ScalarLengthIsJudgedWithoutLeadingZeros) {
  EXPECT_EQ(curve.multiply(bytes_of(2, 100), g), curve.add(g, g));
  EXPECT_EQ(curve.multiply(Bytes{0}, g), Bytes{0});
  EXPECT_ERROR(curve.multiply(bytes_of(mpz_class(1) << 256, 33), g), "scalar is out of range");
}

TEST_F(P256, EncodeValidates) {
  EXPECT_ERROR(curve.encode({{1}, {1}}), "not on the curve");
  EXPECT_ERROR(curve.encode({Bytes(33, 1), {1}}), "out of range");
}

TEST_F(P256, AnEmptyBatchHasNoResults) { EXPECT_EQ(curve.multiply(std::span<const Request>()).size(), 0); }

TEST_F(P256, ABatchOwnsItsBytesThroughGrowthCopiesAndMoves) {
  auto first = std::make_unique<RequestBatch>();
  for (int k = 0; k < 40; ++k) first->add(bytes_of(k, k + 1), Bytes(g.begin(), g.end()));
  first->add(first->begin()[2].scalar, first->begin()[2].point);
  RequestBatch copy;
  copy = *first;
  first.reset();
  const RequestBatch moved = std::move(copy);

  const Reference r(curve.parameters());
  const Results results = curve.multiply(moved);
  ASSERT_EQ(results.size(), 41);
  for (int i = 0; i <= 40; ++i)
    EXPECT_EQ(to_hex(results[i].point), to_hex(r.encode(r.multiply(i < 40 ? i : 2, r.generator()))));
  EXPECT_EQ(curve.multiply(RequestBatch(), {.threads = 1}).size(), 0);
}

TEST(Curve, ABuiltInOneIsMadeOnceAndSharedByItsKeys) {
  EXPECT_EQ(&Curve::named("P-256").parameters(), &Curve::load("PRIME256V1").parameters());
  for (const char* name : {"secp256k1", "K-163", "x25519", "dik256", "edwards25519"}) {
    const Curve curve = Curve::named(name);
    const PrivateKey key = PrivateKey::generate(curve, weak);
    const PrivateKey read = PrivateKey::read(key.to_pem());
    // A key file holds only the Weierstrass form, which two built-in curves may share.
    const Curve& shared = read.curve();
    EXPECT_EQ(&shared.parameters(), &Curve::named(shared.name()).parameters()) << name;
    EXPECT_EQ(&PublicKey::read(as_bytes(key.public_key().to_pem())).curve().parameters(),
              &shared.parameters());
  }
}

TEST(Curve, DecompressesWhenPIsOneModFour) {
  const auto point =
      Curve::named("P-224").decode(from_hex("02b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"));
  EXPECT_EQ(to_hex(point.y), "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34");
}

TEST(Curve, BinaryCompressionAndThePointOfOrderTwo) {
  const Curve curve = Curve::named("sect163k1");
  EXPECT_EQ(to_hex(curve.multiply(Bytes{2}, curve.generator())),
            "0200cb5ca2738fe300aacfb00b42a77b828d8a5c41eb");
  const Bytes order_two = curve.encode({{0}, {1}});
  EXPECT_EQ(integer_of(curve.decode(order_two).y), 1);
  EXPECT_EQ(curve.multiply(bytes_of(curve.parameters().order, 21), order_two), order_two);
}

TEST(Curve, NamesAndAliasesInAnyCase) {
  for (const char* name : {"secp256r1", "p-256", "PRIME256V1"})
    EXPECT_EQ(Curve::named(name).name(), "secp256r1");
  EXPECT_ERROR(Curve::named("brainpool256r1"), "nearest name is brainpoolP256r1");
}

TEST(Hex, AgreesWithTheStandardLibraryOnEveryCharacter) {
  for (int code = 0; code < 256; ++code) {
    const std::string text(1, static_cast<char>(code));
    if (std::isxdigit(code) != 0) {
      EXPECT_EQ(from_hex(text), Bytes(1, std::stoi(text, nullptr, 16)));
    } else {
      EXPECT_ERROR(from_hex("a" + text), "not hexadecimal");
    }
    EXPECT_EQ(to_hex(Bytes(1, code)), mpz_class(256 + code).get_str(16).substr(1));
  }
}

}  // namespace
}  // namespace parcurve::test
