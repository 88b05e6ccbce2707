// Ed25519, against its authors' vectors, OpenSSL and libsodium.
#include "parcurve/protocol/ed25519.hpp"

#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "parcurve/protocol/psi.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/signatures/short_fraction.hpp"
#include "protocol/wire.hpp"

#ifdef PARCURVE_WITH_SODIUM
#include <sodium.h>
#endif

namespace parcurve::test {
namespace {

using ed25519::Rules;

auto ed25519_under(Rules rules) {
  return [=](ByteStrings keys, ByteStrings messages, ByteStrings signatures, const Options& options) {
    return ed25519::verify(keys, messages, signatures, rules, options);
  };
}

std::vector<bool> verdicts_of_openssl(const Wire& wire) {
  return each_of(wire.size(), [&](std::size_t i) {
    const detail::Owned<EVP_PKEY> key(
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, wire.keys[i].data(), wire.keys[i].size()),
        EVP_PKEY_free);
    const detail::Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
           EVP_DigestVerify(context.get(), wire.signatures[i].data(), wire.signatures[i].size(),
                            wire.messages[i].data(), wire.messages[i].size()) == 1;
  });
}

/// Signatures that satisfy the equation with the cofactor, so that ZIP 215 takes them all.
Wire crafted_signatures() {
  const Reference curve(Curve::named("edwards25519").parameters());
  const mpz_class& p = curve.curve.modulus;
  const mpz_class& order = curve.curve.order;
  const auto written = [](const mpz_class& y, bool negative) {
    return reversed(bytes_of(y + (negative ? detail::power_of_two(255) : 0), 32));
  };
  const auto encodings = [&](const Xy& point) {
    const auto [x, y] = point.value_or(std::pair<mpz_class, mpz_class>{0, 1});
    std::vector<Bytes> all;
    for (const mpz_class& congruent : Numbers{y, y + p}) {
      if (detail::bit_length(congruent) > 255) continue;
      all.push_back(written(congruent, x % 2 == 1));
      if (x == 0) all.push_back(written(congruent, true));
    }
    return all;
  };
  const Xy eighth =
      std::pair{mpz_class("1fd5b9a006394a28e933993238de4abb5c193c7013e5e238dea14646c545d14a", 16),
                mpz_class("05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826", 16)};
  EXPECT_TRUE(curve.contains(eighth->first, eighth->second));
  // Each is a multiple of B plus a point of small order, with that multiple.
  std::vector<std::pair<Bytes, mpz_class>> points;
  for (const mpz_class& k : Numbers{0, order / 3}) {
    Xy point = curve.multiply(k, curve.generator());
    for (int i = 0; i < 8; ++i, point = curve.add(point, eighth)) {
      for (const Bytes& encoding : encodings(point)) points.emplace_back(encoding, k);
    }
  }
  EXPECT_EQ(points.size(), 14 + 8);
  Wire wire;
  for (const auto& [a, secret] : points) {
    for (const auto& [r, nonce] : points) {
      const Bytes message = bytes_of(wire.size(), 2);
      const mpz_class k = integer_of(reversed(digest(Hash::sha512, detail::concatenated({r, a, message}))));
      wire.add(a, message, detail::concatenated({r, reversed(bytes_of((nonce + k * secret) % order, 32))}));
    }
  }
  return wire;
}

TEST(Ed25519, Vectors) {
  const auto rows = vector_fields("ed25519-sign.txt", ':');
  if (rows.empty()) GTEST_SKIP() << "no vectors";
  Wire wire;
  for (const auto& row : rows) {
    wire.add(from_hex(row[1]), from_hex(row[2]), from_hex(row[3].substr(0, 128)));
    const PrivateKey key(Curve::named("ed25519"), from_hex(row[0].substr(0, 64)));
    EXPECT_EQ(to_hex(key.public_key().point()), row[1]);
    EXPECT_EQ(sign(key, wire.messages.back()), wire.signatures.back());
  }
  expect_verdicts(wire, std::vector(wire.size(), true), ed25519_under(Rules::strict));
}

TEST(Ed25519, SpoiltSignaturesFailUnderAllRules) {
  Random random;
  const mpz_class order = Curve::named("ed25519").parameters().order;
  Wire wire;
  for (const PrivateKey& key : PrivateKey::generate(Curve::named("ed25519"), 150)) {
    const Bytes message = random.bytes(wire.size());
    wire.add(key.public_key().point(), message, sign(key, message));
  }
  const auto s = std::span(wire.signatures[1]).last(32);
  std::ranges::copy(reversed(bytes_of(integer_of(reversed(s)) + order, 32)), s.begin());
  wire.spoil_half(random);
  const std::vector<bool> expected = verdicts_of_openssl(wire);
  EXPECT_EQ(std::ranges::count(expected, true), 74);
  for (const Rules rules : {Rules::strict, Rules::openssl, Rules::zip215}) {
    const Statuses statuses = expect_verdicts(wire, expected, ed25519_under(rules));
    EXPECT_EQ(statuses[1], Status::signature_out_of_range);
    for (const Status status : {Status::malformed_point, Status::malformed_signature, Status::not_on_curve,
                                Status::r_not_on_curve, Status::bad_signature})
      EXPECT_GT(std::ranges::count(statuses, status), 0) << describe(status);
  }
}

TEST(Ed25519, CraftedSignaturesFollowOpenssl) {
  const Wire wire = crafted_signatures();
  const std::vector<bool> expected = verdicts_of_openssl(wire);
  EXPECT_GT(std::ranges::count(expected, true), 20);
  expect_verdicts(wire, expected, ed25519_under(Rules::openssl));
}

TEST(Ed25519, CraftedSignaturesFollowZip215) {
  Wire wire = crafted_signatures();
  for (std::size_t i = 0; i < wire.size(); i += 5) wire.signatures[i][32] ^= 1;
  expect_verdicts(wire, each_of(wire.size(), [](std::size_t i) { return i % 5 != 0; }),
                  ed25519_under(Rules::zip215));
}

#ifdef PARCURVE_WITH_SODIUM
TEST(Ed25519, CraftedSignaturesFollowLibsodium) {
  ASSERT_GE(sodium_init(), 0);
  const Wire wire = crafted_signatures();
  const auto expected = each_of(wire.size(), [&](std::size_t i) {
    return crypto_sign_verify_detached(wire.signatures[i].data(), wire.messages[i].data(), 2,
                                       wire.keys[i].data()) == 0;
  });
  EXPECT_GT(std::ranges::count(expected, true), 2);
  const Statuses statuses = expect_verdicts(wire, expected, ed25519_under(Rules::strict));
  for (const Status status :
       {Status::small_order_key, Status::noncanonical_key, Status::small_order_r, Status::noncanonical_r})
    EXPECT_GT(std::ranges::count(statuses, status), 0) << describe(status);
}

TEST(Ed25519, SignsAsLibsodium) {
  ASSERT_GE(sodium_init(), 0);
  Random random;
  const PrivateKey key = PrivateKey::generate(Curve::named("ed25519"));
  Bytes point(32);
  Bytes secret(64);
  crypto_sign_seed_keypair(point.data(), secret.data(), key.scalar().data());
  EXPECT_EQ(to_hex(key.public_key().point()), to_hex(point));
  const auto messages = each_of(300, [&](std::size_t i) { return random.bytes(i); });
  const auto expected = each_of(messages.size(), [&](std::size_t i) {
    Bytes signature(64);
    crypto_sign_detached(signature.data(), nullptr, messages[i].data(), messages[i].size(), secret.data());
    return signature;
  });
  for (const Options& options : on_each_backend(2))
    EXPECT_EQ(ed25519::sign(key, messages, options), expected);
}
#endif

TEST(Ed25519, AKeyKnowsItsScheme) {
  const PrivateKey key = PrivateKey::read(PrivateKey::generate(Curve::named("Ed25519")).to_pem());
  const PublicKey known = PublicKey::read(as_bytes(key.public_key().to_pem()));
  const PrivateKey plain = PrivateKey::generate(Curve::named("edwards25519"));
  EXPECT_EQ(known.scheme(), SignatureScheme::ed25519);
  EXPECT_EQ(PrivateKey::read(plain.to_pem()).scheme(), SignatureScheme::ecdsa);
  EXPECT_EQ(PrivateKey::generate(Curve::named("x25519")).scheme(), std::nullopt);
  const Bytes signature = sign(key, as_bytes("note"));
  EXPECT_TRUE(verify(known, as_bytes("note"), signature));
  EXPECT_FALSE(verify(known, as_bytes("other"), signature));

  EXPECT_ERROR(sign(key, {}, {.scheme = SignatureScheme::ecdsa}), "wrong kind of key");
  EXPECT_ERROR(ecdsa::sign_recoverable(key, Bytes(32)), "wrong kind of key");
  EXPECT_ERROR(ed25519::sign(plain, ByteView()), "wrong kind of key");
  EXPECT_ERROR(sign_digest(key, Bytes(32)), "only ECDSA takes a digest");
  EXPECT_ERROR(sign(key, {}, {.low_s = true}), "only one valid s");
  EXPECT_ERROR(sign(plain, {}, {.rules = Rules::zip215}), "only Ed25519");
  EXPECT_ERROR(std::ignore = verify(
                   std::array{SignedMessage{known, {}, {}}, SignedMessage{plain.public_key(), {}, {}}}),
               "different schemes");
  EXPECT_ERROR(PrivateKey(key.curve(), Bytes(31)), "malformed");
  EXPECT_ERROR(PublicKey(key.curve(), reversed(bytes_of(2, 32))), "not on the curve");

  Bytes file;
  EXPECT_ERROR(derive(key, plain.public_key()), "only for signatures");
  EXPECT_ERROR(derive(plain, known), "only for signatures");
  EXPECT_ERROR(encrypt(known, Bytes(1), Scheme::elgamal), "only for signatures");
  EXPECT_ERROR(decrypt(key, encrypt(plain.public_key(), Bytes(1))), "only for signatures");
  EXPECT_ERROR(psi::mask(key, [] { return std::nullopt; }, sink_into(file)), "only for signatures");
}

TEST(Ed25519, AMismatchNamesTheRulesThatWouldTakeIt) {
  // The key and R are the neutral element, and S is zero.
  const PublicKey key(Curve::named("ed25519"), reversed(bytes_of(1, 32)));
  const Bytes signature = reversed(bytes_of(1, 64));
  EXPECT_FALSE(verify(key, {}, signature));
  EXPECT_TRUE(verify(key, {}, signature, {.rules = Rules::openssl}));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "rules='openssl'", explain_mismatch(key, {}, signature));
  EXPECT_EQ(explain_mismatch(key, {}, reversed(bytes_of(3, 64))), "");
}

TEST(ShortFractions, AreExactOddAndShort) {
  const mpz_class order = Curve::named("ed25519").parameters().order;
  Random random;
  for (const mpz_class& modulus : Numbers{order, 8 * order}) {
    constexpr std::size_t ordinary = 2000;
    Numbers numbers = each_of(ordinary, [&](std::size_t /*i*/) { return random.below(order); });
    // These have huge quotients, early or late, or a very short fraction with an even denominator.
    for (std::size_t bits = 0; bits < 252; ++bits) {
      const mpz_class some = 1 + random.below(detail::power_of_two(bits));
      const mpz_class even = 8 + 2 * random.below(detail::power_of_two(bits % 120));
      for (const mpz_class& k : Numbers{some - 1, order - some, modulus / even - some, modulus / (8 + some)})
        numbers.push_back(detail::residue(k, order));
    }
    detail::PublicScalars k(numbers.size(), 4);
    for (std::size_t i = 0; i < numbers.size(); ++i)
      std::ranges::copy(detail::words_of(numbers[i], 4), k[i].begin());
    const detail::ShortFractions fractions(k, modulus);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const mpz_class u = detail::integer_of(fractions.numerators[i]);
      const mpz_class v = detail::integer_of(fractions.denominators[i]);
      ASSERT_EQ((v * numbers[i] + (fractions.is_negative[i] != 0 ? u : -u)) % modulus, 0) << numbers[i];
      ASSERT_TRUE(v > 0 && detail::bit_length(v) <= 200 && (modulus == order || v % 2 == 1)) << numbers[i];
      ASSERT_LE(detail::bit_length(u | v), i < ordinary ? 136 : 253) << numbers[i];
    }
  }
}

}  // namespace
}  // namespace parcurve::test
