// ristretto255 and RFC 8032's encoding, against the RFCs and libsodium.
#include <nlohmann/json.hpp>

#include "batch/values.hpp"
#include "parcurve/protocol/hash_to_curve.hpp"
#include "protocol/hashing/expander.hpp"

#ifdef PARCURVE_WITH_SODIUM
#include <sodium.h>
#endif

namespace parcurve::test {
namespace {

TEST(Ristretto, TheFirstMultiplesOfRfc9496) {
  const Curve curve = Curve::named("ristretto255");
  const Hexes multiples{std::string(64, '0'),
                        "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76",
                        "6a493210f7499cd17fecb510ae0cea23a110e8d5b901f8acadd3095c73a3b919",
                        "94741f5d5d52755ece4f23f044ee27d5d1ea1e2bd196b462166b16152a9d0259"};
  EXPECT_EQ(hexes_of(multiply_generator(scalars_of(curve, {0, 1, 2, 3}))), multiples);
  EXPECT_EQ(to_hex(curve.generator()), multiples[1]);
  EXPECT_EQ(to_hex(curve.add(curve.generator(), from_hex(multiples[2]))), multiples[3]);
  EXPECT_ERROR(curve.multiply(Bytes{2}, curve.generator()), "exactly the curve's length");
  EXPECT_ERROR(curve.decode(curve.generator()), "no coordinates");
  EXPECT_EQ(hash_to_curve_suite(curve), "ristretto255_XMD:SHA-512_R255MAP_RO_");
}

TEST(Ristretto, ElementsAreEqualWhateverPointsStandForThem) {
  const Curve curve = Curve::named("ristretto255");
  const PointBatch p = multiply_generator(ScalarBatch::random(curve, 40));
  const PointBatch again =
      PointBatch::decode(curve, each_of(40, [&](std::size_t i) { return from_hex(hexes_of(p[i])[0]); }));
  const PointBatch identities = subtract(p, again);
  EXPECT_EQ(equal(p, again), std::vector(40, true));
  EXPECT_EQ(equal(p, negate(again)), std::vector(40, false));
  EXPECT_EQ(hexes_of(multiply(ScalarBatch::random(curve, 40), identities)), Hexes(40, std::string(64, '0')));
  EXPECT_TRUE(require_subgroup(again).ok());
  EXPECT_EQ(hexes_of(require_subgroup(identities)),
            Hexes(40, std::string(describe(Status::point_at_infinity))));
}

TEST(Elligator, Rfc9380Vectors) {
  if (vector_rows("hash-to-curve-edwards25519.json").empty()) GTEST_SKIP() << "no vectors";
  const auto file = nlohmann::json::parse(std::ifstream(PARCURVE_VECTORS "/hash-to-curve-edwards25519.json"));
  const Curve curve = Curve::named("edwards25519");
  EXPECT_EQ(hash_to_curve_suite(curve), file["ciphersuite"].get<std::string>());
  for (const auto& vector : file["vectors"]) {
    const std::string message = vector["msg"];
    const std::string expected =
        "04" + vector["P"]["x"].get<std::string>().substr(2) + vector["P"]["y"].get<std::string>().substr(2);
    for (const Options& options : on_each_backend()) {
      const PointBatch points = PointBatch::hash(curve, as_bytes(file["dst"].get<std::string>()),
                                                 std::vector(9, as_bytes(message)), options);
      EXPECT_EQ(hexes_of(points, PointFormat::uncompressed), Hexes(9, expected));
    }
  }
}

TEST(Elligator, Curve25519AsInRfc9380) {
  // Appendix J.4.1, for the empty message.
  const Curve curve = Curve::named("curve25519");
  const std::string suite = hash_to_curve_suite(curve);
  EXPECT_EQ(suite, "curve25519_XMD:SHA-512_ELL2_RO_");
  EXPECT_EQ(hexes_of(PointBatch::hash(curve, as_bytes("QUUX-V01-CS02-with-" + suite), ByteView()),
                     PointFormat::uncompressed)[0],
            "042de3780abb67e861289f5749d16d3e217ffa722192d16bbd9d1bfb9d112b98c0"
            "3b5dc2a498941a1033d176567d457845637554a2fe7a3507d21abd1c1bd6e878");
}

#ifdef PARCURVE_WITH_SODIUM
/// Random strings, and those near 0, p and 2^255 with either top bit.
std::vector<Bytes> strings_to_decode() {
  Random random;
  std::vector<Bytes> strings = each_of(600, [&](std::size_t /*i*/) { return random.bytes(32); });
  for (int near = 0; near < 24; ++near) {
    for (const mpz_class& n : Numbers{near, detail::power_of_two(255) - 1 - near}) {
      strings.push_back(reversed(bytes_of(n, 32)));
      strings.push_back(reversed(bytes_of(n + detail::power_of_two(255), 32)));
    }
  }
  return strings;
}

TEST(Ristretto, DecodesAndMultipliesAsLibsodium) {
  const Curve curve = Curve::named("ristretto255");
  const std::vector<Bytes> strings = strings_to_decode();
  const ScalarBatch k = ScalarBatch::random(curve, strings.size());
  for (const Options& options : on_each_backend()) {
    const PointBatch p = PointBatch::decode(curve, strings, options);
    const Hexes products = hexes_of(multiply(k, p, options).encode(options));
    const Hexes sums =
        hexes_of(add(p, PointBatch::decode(curve, curve.generator()), options).encode(options));
    for (std::size_t i = 0; i < strings.size(); ++i) {
      // libsodium 1.0.18 ignores the top bit, which the RFC does not allow.
      const bool valid =
          strings[i][31] < 128 && crypto_core_ristretto255_is_valid_point(strings[i].data()) == 1;
      ASSERT_EQ(p.status(i) == Status::ok, valid) << to_hex(strings[i]);
      if (!valid) continue;
      Bytes expected(32);
      std::ignore = crypto_scalarmult_ristretto255(expected.data(), k.encode(i).data(), strings[i].data());
      EXPECT_EQ(products[i], to_hex(expected));
      crypto_core_ristretto255_add(expected.data(), strings[i].data(), curve.generator().data());
      EXPECT_EQ(sums[i], to_hex(expected));
    }
  }
}

TEST(Ristretto, HashesAsLibsodium) {
  const Curve curve = Curve::named("ristretto255");
  const std::vector<Bytes> messages = each_of(50, [](std::size_t i) { return Bytes(i, 'm'); });
  const Bytes uniform = detail::Expander(Hash::sha512, as_bytes("tag"))(
      50, [&](std::size_t i) { return ByteView(messages[i]); }, 64);
  for (const Options& options : on_each_backend()) {
    const Hexes points = hexes_of(PointBatch::hash(curve, as_bytes("tag"), messages, options));
    const ScalarBatch scalars = ScalarBatch::hash(curve, as_bytes("tag"), messages, options);
    for (std::size_t i = 0; i < messages.size(); ++i) {
      Bytes expected(32);
      crypto_core_ristretto255_from_hash(expected.data(), &uniform[64 * i]);
      EXPECT_EQ(points[i], to_hex(expected));
      crypto_core_ristretto255_scalar_reduce(expected.data(), &uniform[64 * i]);
      EXPECT_EQ(scalars.encode(i), expected);
    }
  }
}

TEST(Rfc8032, DecodesAndAddsAsLibsodium) {
  const Curve curve = Curve::named("edwards25519");
  const std::vector<Bytes> strings = strings_to_decode();
  const Bytes g = from_hex("5866666666666666666666666666666666666666666666666666666666666666");
  const Bytes neutral = reversed(bytes_of(1, 32));
  for (Options options : on_each_backend()) {
    options.format = PointFormat::rfc8032;
    const PointBatch p = PointBatch::decode(curve, strings, options);
    const Hexes sums = hexes_of(add(p, PointBatch::decode(curve, curve.generator())).encode(options));
    for (std::size_t i = 0; i < strings.size(); ++i) {
      // Its sum takes strings that are not canonical, but does not give them back.
      Bytes expected(32);
      const bool valid = crypto_core_ed25519_add(expected.data(), strings[i].data(), neutral.data()) == 0 &&
                         expected == strings[i];
      ASSERT_EQ(p.status(i) == Status::ok, valid) << to_hex(strings[i]);
      if (!valid) continue;
      crypto_core_ed25519_add(expected.data(), strings[i].data(), g.data());
      EXPECT_EQ(sums[i], to_hex(expected));
      EXPECT_EQ(hexes_of(p[i], PointFormat::rfc8032)[0], to_hex(strings[i]));
    }
  }
}

TEST(Sodium, TheMapFromUniformBytesAgrees) {
  Random random;
  std::vector<Bytes> uniform = each_of(40, [&](std::size_t /*i*/) { return random.bytes(64); });
  uniform[0] = Bytes(64);
  uniform[1] = Bytes(64, 0xff);
  const Hexes expected = each_of(uniform.size(), [&](std::size_t i) {
    Bytes point(32);
    crypto_core_ristretto255_from_hash(point.data(), uniform[i].data());
    return to_hex(point);
  });
  for (const Options& options : on_each_backend())
    EXPECT_EQ(hexes_of(PointBatch::from_uniform(Curve::named("ristretto255"), uniform, options)), expected);
}
#endif

}  // namespace
}  // namespace parcurve::test
