// The C calls on packed buffers. The schemes' own tests have the arithmetic.
#include "parcurve/parcurve.h"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/wire.hpp"

namespace parcurve::test {
namespace {

using Codes = std::vector<parcurve_status>;

/// A key whose secret is 32 bytes of 1, three messages of 32 bytes, and records of 80 bytes for their
/// signatures.
struct CSigner {
  explicit CSigner(const char* name) : same(Curve::named(name), Bytes(32, 1)) {
    EXPECT_EQ(parcurve_curve_load(name, &curve, nullptr, 0), PARCURVE_OK);
    EXPECT_EQ(parcurve_key_decode(curve, {same.scalar().data(), 32}, &key), PARCURVE_OK);
  }
  CSigner(const CSigner&) = delete;
  CSigner& operator=(const CSigner&) = delete;
  ~CSigner() {
    parcurve_key_free(key);
    parcurve_curve_free(curve);
  }

  parcurve_input signatures(std::size_t size) const {
    return {records.data(), size, 3, 80, nullptr, nullptr};
  }
  Bytes signature(std::size_t i, std::size_t size) const {
    return {&records[80 * i], &records[80 * i + size]};
  }

  PrivateKey same;
  parcurve_curve* curve = nullptr;
  parcurve_key* key = nullptr;
  Bytes text = Random().bytes(96);
  Bytes records = Bytes(240);
  parcurve_input messages{text.data(), 32, 3, 0, nullptr, nullptr};
  parcurve_input point{
      same.public_key().point().data(), same.public_key().point().size(), 1, 0, nullptr, nullptr};
  parcurve_output out{records.data(), 80, 3, nullptr, nullptr};
  Codes verdicts = Codes(3);
};

TEST(CSignatures, EcdsaAndRecovery) {
  CSigner c("secp256k1");
  EXPECT_EQ(parcurve_key_scheme(c.key), PARCURVE_KEY_ECDSA);
  ASSERT_EQ(parcurve_ecdsa_sign_recoverable(c.curve, c.key, PARCURVE_SHA256, &c.messages, &c.out),
            PARCURVE_OK);
  EXPECT_EQ(c.signature(2, 65), ecdsa::sign_recoverable(c.same, ByteView(c.text).last(32))[0]);
  c.records[80 + 64] = 9;
  Bytes keys(3 * 65);
  const parcurve_output found{keys.data(), 65, 3, nullptr, c.verdicts.data()};
  const parcurve_input numbered = c.signatures(65);
  EXPECT_EQ(
      parcurve_ecdsa_recover(c.curve, PARCURVE_LOW_S, PARCURVE_UNCOMPRESSED, &c.messages, &numbered, &found),
      PARCURVE_OK);
  EXPECT_EQ(c.verdicts, (Codes{0, PARCURVE_BAD_RECOVERY_NUMBER, 0}));
  EXPECT_EQ(keys,
            detail::concatenated({c.same.public_key().point(), Bytes(65), c.same.public_key().point()}));

  c.text[95] ^= 1;
  const parcurve_input raw = c.signatures(64);
  const parcurve_input each{keys.data(), 65, 3, 0, nullptr, nullptr};
  EXPECT_EQ(parcurve_ecdsa_verify_digests(c.curve, PARCURVE_RAW_SIGNATURE, &each, &c.messages, &raw,
                                          c.verdicts.data(), 3),
            PARCURVE_MALFORMED_POINT);
  EXPECT_EQ(c.verdicts, (Codes{0, PARCURVE_MALFORMED_POINT, PARCURVE_BAD_SIGNATURE}));
  EXPECT_EQ(parcurve_ecdsa_verify_digests(c.curve, 0, &c.point, &c.messages, &raw, nullptr, 0),
            PARCURVE_MALFORMED_SIGNATURE);
  EXPECT_EQ(parcurve_ecdsa_sign_recoverable(c.curve, c.key, PARCURVE_SHA512, &c.messages, &c.out),
            PARCURVE_INVALID_ARGUMENT);
}

TEST(CSignatures, Bip340OnMessagesOfTheirOwnSizes) {
  CSigner c("secp256k1");
  const std::array<std::size_t, 3> sizes{0, 32, 7};
  c.messages.sizes = sizes.data();
  const parcurve_input auxiliary{c.text.data(), 32, 1, 0, nullptr, nullptr};
  ASSERT_EQ(parcurve_bip340_sign(c.curve, c.key, &c.messages, &auxiliary, &c.out), PARCURVE_OK);
  EXPECT_EQ(c.signature(2, 64),
            bip340::sign_with(c.same, ByteView(c.text).subspan(64, 7), ByteView(c.text).first(32))[0]);
  ASSERT_EQ(parcurve_bip340_sign(c.curve, c.key, &c.messages, nullptr, &c.out), PARCURVE_OK);
  Bytes x(32);
  const parcurve_output one{x.data(), 32, 1, nullptr, nullptr};
  ASSERT_EQ(parcurve_bip340_public_key(c.curve, c.key, &one), PARCURVE_OK);
  const std::array<parcurve_bytes, 3> items{{{nullptr, 0}, {&c.text[32], 31}, {&c.text[64], 7}}};
  const parcurve_input listed{nullptr, 0, 3, 0, nullptr, items.data()};
  const parcurve_input key{x.data(), 32, 1, 0, nullptr, nullptr};
  const parcurve_input signatures = c.signatures(64);
  EXPECT_EQ(parcurve_bip340_verify(c.curve, &key, &c.messages, &signatures, nullptr, 0), PARCURVE_OK);
  EXPECT_EQ(parcurve_bip340_verify(c.curve, &key, &listed, &signatures, c.verdicts.data(), 3),
            PARCURVE_BAD_SIGNATURE);
  EXPECT_EQ(c.verdicts, (Codes{0, PARCURVE_BAD_SIGNATURE, 0}));
}

TEST(CSignatures, Ed25519AndTheFaultsOfACall) {
  CSigner c("ed25519");
  EXPECT_EQ(parcurve_key_scheme(c.key), PARCURVE_KEY_ED25519);
  EXPECT_EQ(parcurve_key_scheme(nullptr), PARCURVE_KEY_DOES_NOT_SIGN);
  ASSERT_EQ(parcurve_ed25519_sign(c.curve, c.key, &c.messages, &c.out), PARCURVE_OK);
  EXPECT_EQ(c.signature(0, 64), sign(c.same, ByteView(c.text).first(32)));
  parcurve_input signatures = c.signatures(64);
  const auto verify = [&](parcurve_rules rules, const parcurve_input* keys, std::size_t capacity = 3) {
    std::ranges::fill(c.verdicts, PARCURVE_OK);
    const parcurve_status status =
        parcurve_ed25519_verify(c.curve, rules, keys, &c.messages, &signatures, c.verdicts.data(), capacity);
    EXPECT_EQ(std::ranges::count(c.verdicts, status), capacity);
    return status;
  };
  EXPECT_EQ(verify(PARCURVE_RULES_STRICT, &c.point), PARCURVE_OK);
  const Bytes zeros(32);
  const parcurve_input small{zeros.data(), 32, 1, 0, nullptr, nullptr};
  EXPECT_EQ(verify(PARCURVE_RULES_STRICT, &small), PARCURVE_SMALL_ORDER_KEY);
  EXPECT_EQ(verify(PARCURVE_RULES_ZIP215, &small), PARCURVE_BAD_SIGNATURE);
  EXPECT_EQ(verify(3, &c.point), PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(verify(0, nullptr), PARCURVE_NULL_POINTER);
  EXPECT_EQ(verify(0, &c.point, 2), PARCURVE_SHORT_BUFFER);
  signatures.count = 2;
  EXPECT_EQ(verify(0, &c.point), PARCURVE_SIZES_DIFFER);
  signatures.stride = 63;
  EXPECT_EQ(verify(0, &c.point), PARCURVE_INVALID_ARGUMENT);
  EXPECT_EQ(parcurve_bip340_sign(c.curve, c.key, &c.messages, nullptr, &c.out), PARCURVE_WRONG_CURVE);
  const parcurve_bytes message{nullptr, 0};
  EXPECT_EQ(
      parcurve_ecdsa_sign_with(c.curve, c.key, PARCURVE_SHA256, PARCURVE_RAW_SIGNATURE, &message, 1, &c.out),
      PARCURVE_UNSUPPORTED);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "small order", parcurve_status_message(PARCURVE_SMALL_ORDER_R));
}

}  // namespace
}  // namespace parcurve::test
