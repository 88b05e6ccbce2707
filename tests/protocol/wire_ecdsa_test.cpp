// ECDSA on plain bytes, against OpenSSL and libsecp256k1.
#include <openssl/ecdsa.h>
#include <openssl/objects.h>

#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/signatures/signature.hpp"
#include "protocol/wire.hpp"
#include "support/affine_batch.hpp"

#ifdef PARCURVE_WITH_SECP256K1
#include <secp256k1_recovery.h>
#endif

namespace parcurve::test {
namespace {

using detail::Owned;

// These calls take points and digests as they are.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
class OpensslEcdsa {
 public:
  explicit OpensslEcdsa(const Curve& curve)
      : key_(EC_KEY_new_by_curve_name(OBJ_txt2nid(curve.parameters().oid.c_str())), EC_KEY_free) {}

  /// Under a new key, with a DER signature.
  void sign_into(Wire& wire, ByteView hashed, bool compressed) {
    Bytes signature(200);
    unsigned size = 0;
    EXPECT_EQ(EC_KEY_generate_key(key_.get()), 1);
    EXPECT_EQ(ECDSA_sign(0, hashed.data(), int(hashed.size()), signature.data(), &size, key_.get()), 1);
    Bytes point(200);
    point.resize(EC_POINT_point2oct(EC_KEY_get0_group(key_.get()), EC_KEY_get0_public_key(key_.get()),
                                    compressed ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED,
                                    point.data(), point.size(), nullptr));
    wire.add(point, hashed, ByteView(signature).first(size));
  }

  bool verify(ByteView key, ByteView hashed, ByteView signature) {
    return EC_KEY_oct2key(key_.get(), key.data(), key.size(), nullptr) == 1 &&
           ECDSA_verify(0, hashed.data(), int(hashed.size()), signature.data(), int(signature.size()),
                        key_.get()) == 1;
  }

 private:
  Owned<EC_KEY> key_;
};
#pragma GCC diagnostic pop

auto ecdsa_on(const Curve& curve, ecdsa::Checks how = {}) {
  return [=](ByteStrings keys, ByteStrings digests, ByteStrings signatures, const Options& options) {
    return ecdsa::verify(curve, keys, digests, signatures, how, options);
  };
}

Bytes raw_signature(const Curve& curve, const mpz_class& r, const mpz_class& s) {
  return detail::concatenated({bytes_of(r, curve.scalar_size()), bytes_of(s, curve.scalar_size())});
}

class WireEcdsa : public testing::TestWithParam<std::string> {};
// Among them are an order that is longer than the field, a cofactor, and orders of odd lengths.
INSTANTIATE_TEST_SUITE_P(Curves, WireEcdsa,
                         testing::Values("P-256", "secp256k1", "secp160k1", "secp112r2", "P-521", "K-163"),
                         name_parameter);

TEST_P(WireEcdsa, VerdictsAreOpenssls) {
  const Curve curve = Curve::named(GetParam());
  Random random;
  OpensslEcdsa openssl(curve);
  Wire wire;
  for (std::size_t i = 0; i < affine_batch(curve); ++i)
    openssl.sign_into(wire, random.bytes(random.pick(std::array{20, 28, 32, 48, 64})), i % 4 < 2);
  wire.spoil_half(random);
  const auto expected = each_of(wire.size(), [&](std::size_t i) {
    // OpenSSL would cut or pad a digest of any length.
    return wire.messages[i].size() % 4 == 0 &&
           openssl.verify(wire.keys[i], wire.messages[i], wire.signatures[i]);
  });
  EXPECT_GE(std::ranges::count(expected, true), wire.size() / 2);
  expect_verdicts(wire, expected, ecdsa_on(curve, {.signature_format = SignatureFormat::der}),
                  curve.parameters());
}

TEST_P(WireEcdsa, RecoveryFindsTheSigner) {
  const Curve curve = Curve::named(GetParam());
  Random random;
  const PrivateKey key = PrivateKey::generate(curve, weak);
  const auto digests = each_of(affine_batch(curve), [&](std::size_t /*i*/) { return random.bytes(32); });
  const std::vector<Bytes> signatures = ecdsa::sign_recoverable(key, digests);
  for (const Backend backend : available_backends(curve.parameters())) {
    const PointBatch keys =
        ecdsa::recover(curve, digests, signatures, {.low_s = true}, {.threads = 1, .backend = backend});
    EXPECT_EQ(hexes_of(keys, PointFormat::uncompressed),
              Hexes(digests.size(), to_hex(key.public_key().point())));
  }
  // Whatever key another number gives, the signature is valid under it.
  OpensslEcdsa openssl(curve);
  for (std::size_t i = 0; i < 16; ++i) {
    Bytes changed = signatures[i / 4];
    changed.back() = i % 4;
    const Results found = ecdsa::recover(curve, digests[i / 4], changed).encode();
    changed.pop_back();
    const Bytes der = detail::Signature::read(changed, SignatureFormat::raw, curve.scalar_size())->to_der();
    EXPECT_TRUE(found[0].ok() ? openssl.verify(found[0].point, digests[i / 4], der)
                              : found[0].status == Status::r_not_on_curve);
  }
}

TEST(WireEcdsaCases, EveryBuiltInCurveTakesItsOwnSignatures) {
  for (const std::string& name : full_curve_names()) {
    if (name.starts_with("bench2048")) continue;
    const PrivateKey key(Curve::named(name), Bytes{7});
    const Bytes hashed(32, 1);
    const Bytes signature = sign_digest(
        key, hashed, {.signature_format = SignatureFormat::raw, .scheme = SignatureScheme::ecdsa});
    EXPECT_EQ(
        statuses_of(ecdsa::verify(key.curve(), key.public_key().point(), {hashed, Bytes(32)}, signature)),
        (Statuses{Status::ok, Status::bad_signature}))
        << name;
  }
  EXPECT_ERROR(std::ignore = ecdsa::verify(Curve::named("x25519"), {}, {}, {}), "wrong kind of key");
  EXPECT_ERROR(std::ignore = ecdsa::verify(Curve::named("ed25519"), {}, {}, {}), "wrong kind of key");
}

TEST(WireEcdsaCases, EachFaultIsNamed) {
  const Curve curve = Curve::named("P-256");
  const mpz_class& n = curve.parameters().order;
  const PrivateKey key(curve, Bytes{9});
  const ByteView point = key.public_key().point();
  const Bytes hashed = digest(Hash::sha384, as_bytes("message"));
  const Bytes good = sign_digest(key, hashed, {Hash::sha384, SignatureFormat::raw, true});
  const mpz_class r = integer_of(ByteView(good).first(32));
  const mpz_class s = integer_of(ByteView(good).last(32));
  Bytes off_curve(point.begin(), point.end());
  off_curve.back() ^= 1;
  Wire wire;
  Statuses expected;
  const auto add = [&](Status status, ByteView k, ByteView e, ByteView signature) {
    wire.add(k, e, signature);
    expected.push_back(status);
  };
  add(Status::ok, point, hashed, good);
  add(Status::high_s, point, hashed, raw_signature(curve, r, n - s));
  add(Status::bad_signature, curve.generator(), hashed, good);
  add(Status::not_on_curve, off_curve, hashed, Bytes());
  add(Status::point_at_infinity, Bytes{0}, hashed, good);
  add(Status::malformed_point, point.subspan(1), hashed, good);
  add(Status::malformed_digest, point, as_bytes("message"), good);
  add(Status::malformed_signature, point, hashed, ByteView(good).subspan(1));
  for (const auto& [a, b] : std::vector<std::array<mpz_class, 2>>{{0, s}, {r, 0}, {n, s}, {r, n}, {0, 0}})
    add(Status::signature_out_of_range, point, hashed, raw_signature(curve, a, b));
  EXPECT_EQ(statuses_of(ecdsa::verify(curve, wire.keys, wire.messages, wire.signatures, {.low_s = true})),
            expected);
  EXPECT_TRUE(ecdsa::verify(curve, point, hashed, {wire.signatures[0], wire.signatures[1]}).all());
  EXPECT_TRUE(ecdsa::verify(curve, point, as_bytes("message"), good, {.hash = Hash::sha384})[0]);
  EXPECT_FALSE(ecdsa::verify(curve, wire.keys, hashed, good).all());
  EXPECT_ERROR(std::ignore = ecdsa::verify(curve, wire.keys, {hashed, hashed}, good), "do not pair");
  EXPECT_EQ(ecdsa::verify(curve, point, {}, good).size(), 0);
}

/// Keys that are small multiples of G, and scalars that make the two terms of the sum equal, opposite or
/// tiny.
TEST(WireEcdsaCases, CraftedSumsDisturbNothing) {
  for (const char* name : {"P-256", "secp256k1"}) {
    const Curve curve = Curve::named(name);
    const mpz_class& n = curve.parameters().order;
    const auto times_g = [&](const mpz_class& k) {
      return curve.multiply(bytes_of(detail::residue(k, n), 32), curve.generator());
    };
    OpensslEcdsa openssl(curve);
    Wire wire;
    for (const int d : {1, -1, 2, 3}) {
      for (const int b : {1, -1, 2, 15, 16, 17}) {
        for (const int a : {0, 1, -1, b * d, -b * d, 4096, -4095}) {
          // The signature for which e / s = a and r / s = b.
          const mpz_class r =
              a + b * d == 0 ? mpz_class(1) : integer_of(ByteView(times_g(a + b * d)).last(32)) % n;
          const mpz_class s = r * detail::inverse_vartime(b, n) % n;
          wire.add(times_g(d), bytes_of(detail::residue(a * s, n), 32), detail::Signature{r, s}.to_der());
        }
      }
    }
    const auto expected = each_of(wire.size(), [&](std::size_t i) {
      return openssl.verify(wire.keys[i], wire.messages[i], wire.signatures[i]);
    });
    EXPECT_GT(std::ranges::count(expected, true), 120);
    EXPECT_GT(std::ranges::count(expected, false), 20);
    expect_verdicts(wire, expected, ecdsa_on(curve, {.signature_format = SignatureFormat::der}));
  }
}

TEST(WireEcdsaCases, AKeyOfSmallOrderDisturbsNoOther) {
  const Curve curve = Curve::named("curve25519");
  const Curve on = curve.weierstrass();

  Random random;
  Wire wire;
  for (const PrivateKey& key : PrivateKey::generate(curve, affine_batch(on)))
    wire.add(key.public_key().point(), Bytes(32),
             sign_digest(key, Bytes(32), {.signature_format = SignatureFormat::raw}));
  for (std::size_t i = 0; i < 16; i += 2) {
    Bytes point;
    do point = detail::concatenated({Bytes{2, 0}, random.bytes(31)});
    while (!PointBatch::decode(on, point).ok());
    wire.keys[i] = i % 4 == 0 ? point : on.multiply(bytes_of(on.parameters().order, 32), point);
  }
  const auto expected = each_of(wire.size(), [&](std::size_t i) { return i >= 16 || i % 2 == 1; });
  EXPECT_GE(std::ranges::count(expect_verdicts(wire, expected, ecdsa_on(curve)), Status::not_in_subgroup), 4);
}

TEST(WireEcdsaCases, RowsAreReadWhereTheyLie) {
  const Curve curve = Curve::named("secp256k1");
  const PrivateKey key(curve, Bytes{5});
  Bytes records;
  for (std::uint8_t i = 0; i < 3; ++i)
    sink_into(records)(
        detail::concatenated({Bytes(32, i), ecdsa::sign_recoverable(key, Bytes(32, i % 2))[0]}));
  const Verdicts verdicts =
      ecdsa::verify(curve, ByteRows(key.public_key().point(), 65), ByteRows(&records[0], 3, 32, 97),
                    ByteRows(&records[32], 3, 64, 97));
  EXPECT_EQ(statuses_of(verdicts), (Statuses{Status::ok, Status::ok, Status::bad_signature}));
  EXPECT_ERROR(ByteRows(records, 64), "whole number");
}

TEST(WireEcdsaCases, DerIsReadAsOpensslWritesIt) {
  Random random;
  std::size_t taken = 0;
  for (int round = 0; round < 4000; ++round) {
    const auto number = [&] {
      return integer_of(random.bytes(random.pick(std::array{1, 2, 32, 63, 66, 127, 130})));
    };
    Bytes der = detail::Signature{number(), number()}.to_der();
    const auto place =
        der.begin() +
        std::ptrdiff_t(random.index(std::min<std::size_t>(der.size(), round % 2 == 0 ? 8 : 999)));
    const std::uint8_t byte = random.pick(std::array<std::uint8_t, 8>{0, 1, 2, 0x30, 0x7f, 0x80, 0x81, 0x82});
    if (round % 4 == 1) *place = byte;
    if (round % 4 == 2) round % 8 == 2 ? void(der.insert(place, byte)) : void(*place = byte);
    if (round % 4 == 3) der.erase(place);
    const std::uint8_t* next = der.data();
    const Owned<ECDSA_SIG> theirs(d2i_ECDSA_SIG(nullptr, &next, long(der.size())), ECDSA_SIG_free);
    Bytes again(400);
    std::uint8_t* end = again.data();
    const bool is_strict = theirs && i2d_ECDSA_SIG(theirs.get(), &end) > 0 &&
                           std::equal(again.data(), end, der.begin(), der.end());
    const auto ours = detail::Signature::from_der(der);
    ASSERT_EQ(ours.has_value(), is_strict) << to_hex(der);
    if (!ours) continue;
    ASSERT_EQ(ours->to_der(), der);
    ++taken;
  }
  EXPECT_GT(taken, 1000);
  EXPECT_LT(taken, 3000);
}

TEST(Recovery, EachFaultIsNamed) {
  const Curve curve = Curve::named("secp256k1");
  const mpz_class& n = curve.parameters().order;
  const mpz_class& gx = curve.parameters().gx;
  const auto numbered = [&](const mpz_class& r, const mpz_class& s, std::uint8_t number) {
    return detail::concatenated({raw_signature(curve, r, s), Bytes{number}});
  };
  // With R = G and e = 1, the key is (s - 1) G / r. No point has an x of 5.
  const std::vector<std::pair<Bytes, Status>> cases{
      {numbered(gx, 2, 27), Status::ok},
      {numbered(gx, 1, 0), Status::point_at_infinity},
      {numbered(gx, n - 1, 0), Status::high_s},
      {numbered(5, 1, 0), Status::r_not_on_curve},
      {numbered(gx, 2, 2), Status::r_not_on_curve},
      {numbered(gx, 2, 4), Status::bad_recovery_number},
      {numbered(gx, 2, 29), Status::bad_recovery_number},
      {numbered(0, 2, 0), Status::signature_out_of_range},
      {raw_signature(curve, gx, 2), Status::malformed_signature},
      {Bytes(), Status::malformed_signature}};
  const PointBatch keys =
      ecdsa::recover(curve, bytes_of(1, 32),
                     each_of(cases.size(), [&](std::size_t i) { return cases[i].first; }), {.low_s = true});
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(keys.status(i), cases[i].second) << i;
  EXPECT_EQ(hexes_of(multiply(scalars_of(curve, {gx}), keys[0]), PointFormat::uncompressed)[0],
            to_hex(curve.generator()));
  EXPECT_EQ(sum_of_products(scalars_of(curve, {1}), keys.slice(2, 2)).status(0), Status::high_s);
  EXPECT_ERROR(ecdsa::recover(curve, {}, {}, {.signature_format = SignatureFormat::der}), "DER");
  EXPECT_ERROR(ecdsa::sign_recoverable(PrivateKey(curve, Bytes{1}), Bytes(31)), "32 bytes");
  EXPECT_ERROR(ecdsa::sign_recoverable(PrivateKey(curve, Bytes{1}), Bytes(20), Hash::sha1), "allow_weak");
  EXPECT_ERROR(ecdsa::sign_recoverable(PrivateKey(Curve::named("bench512m"), Bytes{1}), Bytes(32)),
               "cofactor");
}

#ifdef PARCURVE_WITH_SECP256K1
TEST(Recovery, AgreesWithLibsecp256k1) {
  const Owned<secp256k1_context> context(secp256k1_context_create(SECP256K1_CONTEXT_SIGN),
                                         secp256k1_context_destroy);
  const Curve curve = Curve::named("secp256k1");
  Random random;
  Wire wire;
  for (std::size_t i = 0; i < 200; ++i) {
    const Bytes secret = random.bytes(32);
    const Bytes hashed = random.bytes(32);
    secp256k1_ecdsa_recoverable_signature theirs;
    ASSERT_EQ(secp256k1_ecdsa_sign_recoverable(context.get(), &theirs, hashed.data(), secret.data(), nullptr,
                                               nullptr),
              1);
    Bytes signature(65);
    int number = 0;
    secp256k1_ecdsa_recoverable_signature_serialize_compact(context.get(), signature.data(), &number,
                                                            &theirs);
    signature[64] = number;
    if (i < 20) {
      EXPECT_EQ(ecdsa::sign_recoverable(PrivateKey(curve, secret), hashed)[0], signature);
    }
    if (i % 2 == 0) signature[random.index(64)] ^= 1;
    // Only a short r can have the order added to it.
    if (i % 5 == 0) std::fill_n(signature.begin(), 16, 0);
    if (i % 5 == 0) signature[64] ^= 2;
    wire.add({}, hashed, signature);
  }
  const Hexes expected = each_of(wire.size(), [&](std::size_t i) {
    secp256k1_ecdsa_recoverable_signature parsed;
    secp256k1_pubkey key;
    if (secp256k1_ecdsa_recoverable_signature_parse_compact(context.get(), &parsed, wire.signatures[i].data(),
                                                            wire.signatures[i][64]) != 1 ||
        secp256k1_ecdsa_recover(context.get(), &key, &parsed, wire.messages[i].data()) != 1)
      return std::string(describe(Status::r_not_on_curve));
    wire.keys[i].resize(33);
    std::size_t size = 33;
    secp256k1_ec_pubkey_serialize(context.get(), wire.keys[i].data(), &size, &key, SECP256K1_EC_COMPRESSED);
    return to_hex(wire.keys[i]);
  });
  for (const Options& options : on_each_backend())
    EXPECT_EQ(hexes_of(ecdsa::recover(curve, wire.messages, wire.signatures, {}, options)), expected);
  // Among these are signatures whose R has an x above the order.
  for (Bytes& signature : wire.signatures) signature.pop_back();
  expect_verdicts(wire, each_of(wire.size(), [&](std::size_t i) { return !wire.keys[i].empty(); }),
                  ecdsa_on(curve));
}
#endif

}  // namespace
}  // namespace parcurve::test
