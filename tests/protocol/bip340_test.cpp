// BIP-340, against its vectors and libsecp256k1.
#include "parcurve/protocol/bip340.hpp"

#include "parcurve/protocol/signatures.hpp"
#include "protocol/wire.hpp"

#ifdef PARCURVE_WITH_SECP256K1
#include <secp256k1_schnorrsig.h>
#endif

namespace parcurve::test {
namespace {

TEST(Bip340, Vectors) {
  const auto rows = vector_fields("schnorr-bip340.csv", ',');
  if (rows.empty()) GTEST_SKIP() << "no vectors";
  Wire wire;
  std::vector<bool> expected;
  // Repeated, they make a batch that shares its inversions.
  for (int round = 0; round < 7; ++round) {
    for (const auto& row : std::span(rows).subspan(1)) {
      wire.add(from_hex(row[2]), from_hex(row[4]), from_hex(row[5]));
      expected.push_back(row[6] == "TRUE");
      if (round > 0 || row[1].empty()) continue;
      const PrivateKey key(Curve::named("secp256k1"), from_hex(row[1]));
      EXPECT_EQ(bip340::public_key(key.public_key()), wire.keys.back());
      EXPECT_EQ(bip340::sign_with(key, wire.messages.back(), from_hex(row[3]))[0], wire.signatures.back());
    }
  }
  ASSERT_EQ(wire.size(), 7 * 19);
  const Statuses statuses = expect_verdicts(wire, expected, bip340::verify);
  EXPECT_EQ(statuses[5], Status::not_on_curve);
  EXPECT_EQ(statuses[6], Status::bad_signature);
  EXPECT_EQ(statuses[12], Status::signature_out_of_range);
  EXPECT_EQ(statuses[13], Status::signature_out_of_range);
  EXPECT_EQ(statuses[14], Status::coordinate_out_of_range);
}

#ifdef PARCURVE_WITH_SECP256K1
TEST(Bip340, AgreesWithLibsecp256k1) {
  const std::shared_ptr<secp256k1_context> context(secp256k1_context_create(SECP256K1_CONTEXT_SIGN),
                                                   secp256k1_context_destroy);
  Random random;
  const auto sign_there = [&](ByteView secret, ByteView message, Bytes auxiliary) {
    secp256k1_keypair pair;
    secp256k1_schnorrsig_extraparams extra = SECP256K1_SCHNORRSIG_EXTRAPARAMS_INIT;
    extra.ndata = auxiliary.data();
    Bytes signature(64);
    EXPECT_EQ(secp256k1_keypair_create(context.get(), &pair, secret.data()), 1);
    EXPECT_EQ(secp256k1_schnorrsig_sign_custom(context.get(), signature.data(), message.data(),
                                               message.size(), &pair, &extra),
              1);
    return signature;
  };
  const auto messages = each_of(200, [&](std::size_t i) { return random.bytes(i); });
  const auto auxiliary = each_of(200, [&](std::size_t /*i*/) { return random.bytes(32); });
  const std::vector<PrivateKey> keys = PrivateKey::generate(Curve::named("secp256k1"), messages.size());
  const auto by_one =
      each_of(200, [&](std::size_t i) { return sign_there(keys[0].scalar(), messages[i], auxiliary[i]); });
  for (const Options& options : on_each_backend(2))
    EXPECT_EQ(bip340::sign_with(keys[0], messages, auxiliary, options), by_one);

  Wire wire;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    wire.add(bip340::public_key(keys[i].public_key()), messages[i],
             i % 4 == 1 ? bip340::sign(keys[i], messages[i])[0]
                        : sign_there(keys[i].scalar(), messages[i], auxiliary[i]));
  }
  wire.spoil_half(random);
  const auto expected = each_of(wire.size(), [&](std::size_t i) {
    secp256k1_xonly_pubkey key;
    return wire.keys[i].size() == 32 && wire.signatures[i].size() == 64 &&
           secp256k1_xonly_pubkey_parse(context.get(), &key, wire.keys[i].data()) == 1 &&
           secp256k1_schnorrsig_verify(context.get(), wire.signatures[i].data(), wire.messages[i].data(),
                                       wire.messages[i].size(), &key) == 1;
  });
  EXPECT_EQ(std::ranges::count(expected, true), 100);
  expect_verdicts(wire, expected, bip340::verify);
}
#endif

TEST(Bip340, KeyObjectsTakeItAsAScheme) {
  const SignatureOptions how{.scheme = SignatureScheme::bip340};
  const PrivateKey key = PrivateKey::generate(Curve::named("secp256k1"));
  const Bytes signature = sign(key, as_bytes("note"), how);
  EXPECT_NE(signature, sign(key, as_bytes("note"), how));
  EXPECT_TRUE(bip340::verify(bip340::public_key(key.public_key()), as_bytes("note"), signature)[0]);
  EXPECT_TRUE(verify(key.public_key(), as_bytes("note"), signature, how));
  EXPECT_FALSE(verify(key.public_key(), as_bytes("other"), signature, how));
  EXPECT_ERROR(sign(PrivateKey::generate(Curve::named("P-256")), {}, how), "secp256k1");
  EXPECT_ERROR(sign_digest(key, Bytes(32), how), "only ECDSA takes a digest");
  EXPECT_ERROR(sign(key, {}, {.hash = Hash::sha512, .scheme = how.scheme}), "hash of its own");
  EXPECT_ERROR(bip340::sign_with(key, ByteView(), Bytes(31)), "must be 32");
  EXPECT_ERROR(bip340::sign_with(key, ByteView(), {Bytes(32), Bytes(32)}), "each message");
}

}  // namespace
}  // namespace parcurve::test
