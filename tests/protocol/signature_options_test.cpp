#include "parcurve/protocol/ecdsa.hpp"
#include "peers/openssl_keys.hpp"
#include "protocol/common/der.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

namespace der = detail::der;

constexpr SignatureOptions raw{.signature_format = SignatureFormat::raw};

bool openssl_verifies(const PrivateKey& key, ByteView message, ByteView signature) {
  const Bytes hashed = digest(Hash::sha256, message);
  return EVP_PKEY_verify(peers::openssl_context(key, EVP_PKEY_verify_init).get(), signature.data(),
                         signature.size(), hashed.data(), hashed.size()) == 1;
}

bool has_high_s(const PrivateKey& key, ByteView signature) {
  return 2 * der::Item::whole(signature)[1].integer() > key.curve().parameters().order;
}

class Signing : public ::testing::Test {
 protected:
  PrivateKey key{Curve::named("P-256"), Bytes{7}};
  ByteView message = as_bytes("message");
};

TEST_F(Signing, SIsLowOnSecp256k1AndWhereAsked) {
  const PrivateKey bitcoin(Curve::named("secp256k1"), Bytes{7});
  int high = 0;
  for (std::uint8_t i = 0; i < 16; ++i) {
    const Bytes text{i};
    const Bytes usual = sign(key, text);
    const Bytes low = sign(key, text, {.low_s = true});
    EXPECT_TRUE(!has_high_s(key, low) && openssl_verifies(key, text, low));
    EXPECT_TRUE(!has_high_s(bitcoin, sign(bitcoin, text)) &&
                openssl_verifies(bitcoin, text, sign(bitcoin, text)));
    EXPECT_TRUE(verify(key.public_key(), text, usual));
    EXPECT_EQ(verify(key.public_key(), text, usual, {.low_s = true}), !has_high_s(key, usual));
    EXPECT_EQ(explain_mismatch(key.public_key(), text, usual, {.low_s = true}).empty(),
              !has_high_s(key, usual));
    high += has_high_s(key, usual) ? 1 : 0;
  }
  EXPECT_GT(high, 0);
}

TEST_F(Signing, RawIsRAndThenS) {
  const Bytes signature = sign(key, message, raw);
  ASSERT_EQ(signature.size(), 64);
  EXPECT_TRUE(openssl_verifies(key, message,
                               der::sequence({der::integer(integer_of(ByteView(signature).first(32))),
                                              der::integer(integer_of(ByteView(signature).last(32)))})));
  EXPECT_EQ(sign_batch(key, message, raw)[0], signature);
  EXPECT_EQ(verify(std::array{SignedMessage{key.public_key(), message, signature}}, raw), std::vector{true});
  EXPECT_FALSE(verify(key.public_key(), message, signature));
}

TEST_F(Signing, AGoodSignatureThatIsRefusedHasItsCauseNamed) {
  const auto cause = [&](const Bytes& signature, const SignatureOptions& how = {}) {
    return explain_mismatch(key.public_key(), message, signature, how);
  };
  EXPECT_TRUE(cause(sign(key, message, raw)).ends_with("`signature_format='raw'`"));
  EXPECT_TRUE(cause(sign(key, message), raw).ends_with("`signature_format='der'`"));
  EXPECT_TRUE(cause(sign(key, message, Hash::sha3_384)).ends_with("`hash='sha3-384'`"));
  EXPECT_EQ(cause(sign(key, as_bytes("other"))) + cause(Bytes(64, 1)) + cause({}), "");
}

TEST_F(Signing, WhatNobodyElseWouldAcceptMustBeAskedFor) {
  EXPECT_ERROR(sign(key, message, Hash::sha1), "`allow_weak`");
  EXPECT_TRUE(verify(key.public_key(), message, sign(key, message, {.hash = Hash::sha1, .allow_weak = true}),
                     Hash::sha1));
  for (const char* name : {"SM2", "edwards25519"}) {
    const PrivateKey other(Curve::named(name), Bytes{7});
    constexpr SignatureOptions ecdsa{.scheme = SignatureScheme::ecdsa};
    EXPECT_ERROR(sign(other, message), "`scheme='ecdsa'`");
    EXPECT_ERROR(std::ignore = verify(other.public_key(), message, sign(other, message, ecdsa)),
                 "`scheme='ecdsa'`");
    EXPECT_TRUE(verify(other.public_key(), message, sign(other, message, ecdsa), ecdsa));
  }
}

TEST_F(Signing, ADigestMustHaveItsHashsLength) {
  for (const std::size_t size : {0, 31, 48}) EXPECT_ERROR(sign_digest(key, Bytes(size)), "has 32 bytes");
  const Bytes signature = sign(key, message, Hash::sha384);
  EXPECT_TRUE(verify_digest(key.public_key(), digest(Hash::sha384, message), signature));
  EXPECT_ERROR(std::ignore = verify_digest(key.public_key(), message, signature), "this has 7");
}

}  // namespace
}  // namespace parcurve::test
