// Keys, their files, key agreement and signatures.
#include "cases.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace residue {
namespace {

using Keys = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Keys,
                         testing::Values("P-256", "P-521", "x25519", "edwards25519", "K-163", "wide-prime"),
                         curve_label);

TEST_P(Keys, Construction) {
  expect_clean([&] {
    const Bytes scalar = secret_scalar(curve);
    publish(watch("PrivateKey", [&] { return PrivateKey(curve, scalar); }).public_key().point());
  });
}

TEST_P(Keys, Generation) {
  expect_clean([&] {
    publish(
        watch("one", [&] { return PrivateKey::generate(curve, {.allow_weak = true}); }).public_key().point());
    for (const std::size_t threads : {1, 2}) {
      const std::size_t count = curve.field_size() <= 32 ? 140 : 16;
      const auto generate = [&] {
        return PrivateKey::generate(curve, count, {.threads = threads, .allow_weak = true});
      };
      for (const PrivateKey& key :
           watch("many on " + std::to_string(threads), generate, {.team = threads > 1}))
        publish(key.public_key().point());
    }
    // The generator has tables by the last of these.
    for (int i = 0; i < (curve.field_size() <= 32 ? 17 : 0); ++i)
      publish(watch("one of many", [&] { return PrivateKey::generate(curve, {.allow_weak = true}); })
                  .public_key()
                  .point());
  });
}

TEST_P(Keys, Agreement) {
  expect_clean([&] {
    std::vector<PrivateKey> keys;
    while (keys.size() < 9) keys.push_back(secret_key(curve, keys.size()));
    const PublicKey peer = fixed_key(curve).public_key();
    const std::vector<ByteView> peers(keys.size(), peer.point());
    for (const Ecdh mode : {Ecdh::plain, Ecdh::cofactor}) {
      const std::string label = mode == Ecdh::plain ? "plain" : "cofactor";
      watch(label, [&] { return derive(keys[0], peer, mode); });
      watch(label + ", many peers", [&] { return derive(keys[0], peers, mode, {.threads = 1}); });
      watch(label + ", many keys", [&] { return derive(keys, peers, mode, {.threads = 2}); }, {.team = true});
    }
  });
}

using KeyFiles = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, KeyFiles, testing::Values("P-256", "P-521", "x25519"), curve_label);

TEST_P(KeyFiles, Writing) {
  expect_clean([&] {
    const PrivateKey key = secret_key(curve);
    watch("to_pem", [&] { return key.to_pem(); });
  });
}

TEST_P(KeyFiles, Reading) {
  expect_clean([&] {
    const Bytes pem = secret_key(curve).to_pem();
    watch("read", [&] { return PrivateKey::read(pem); });
  });
}

TEST_P(KeyFiles, Refusals) {
  expect_clean([&] {
    const Bytes pem = secret_key(curve).to_pem();
    const ByteView cut = ByteView(pem).first(as_text(pem).find("-----END"));
    Bytes garbled = pem;
    garbled[cut.size() - 6] = '!';
    watch_throwing<std::invalid_argument>("cut short", [&] { PrivateKey::read(cut); });
    watch_throwing<std::invalid_argument>("not base64", [&] { PrivateKey::read(garbled); });
    watch_throwing<std::invalid_argument>("read as public", [&] { PublicKey::read(pem); });
  });
}

using Signing = OnCurve;
INSTANTIATE_TEST_SUITE_P(Curves, Signing,
                         testing::Values("P-256", "P-521", "edwards25519", "K-163", "wide-prime"),
                         curve_label);

mpz_class integer_of(ByteView bytes) { return mpz_class(to_hex(bytes), 16); }

/// Any verifier also learns the whole x of the nonce's point, of which r is only a remainder.
void publish_signature(const PrivateKey& key, ByteView message_digest, ByteView der) {
  publish(der);
  const ByteView numbers = der.subspan(der[1] < 0x80 ? 2 : 3);
  const mpz_class r = integer_of(numbers.subspan(2, numbers[1]));
  mpz_class s = integer_of(numbers.subspan(4 + numbers[1]));
  const Curve curve = key.curve().weierstrass();
  const mpz_class& n = curve.parameters().order;
  const std::size_t bits = 8 * message_digest.size();
  const mpz_class e = integer_of(message_digest) >> (bits - std::min(bits, mpz_sizeinbase(n.get_mpz_t(), 2)));
  mpz_invert(s.get_mpz_t(), s.get_mpz_t(), n.get_mpz_t());
  const mpz_class nonce = (e + r * integer_of(key.scalar())) * s % n;
  publish(curve.multiply(from_hex(nonce.get_str(16)), curve.generator(), {.format = PointFormat::x}));
}

TEST_P(Signing, Sign) {
  expect_clean([&] {
    const PrivateKey key = secret_key(curve);
    const Bytes message = fixed(64);
    publish_signature(key, digest(Hash::sha256, message),
                      watch("sign", [&] { return sign(key, message, {.scheme = SignatureScheme::ecdsa}); }));
    publish_signature(key, message, watch("sign_digest", [&] {
                        return sign_digest(key, message,
                                           {.hash = Hash::sha512, .scheme = SignatureScheme::ecdsa});
                      }));
  });
}

TEST(Schemes, SignRecoverable) {
  expect_clean([] {
    const PrivateKey key = secret_key(Curve::named("secp256k1"));
    const Bytes hashed = fixed(32);
    publish_signature(key, hashed, sign_digest(key, hashed));
    const Bytes signature =
        watch("sign_recoverable", [&] { return ecdsa::sign_recoverable(key, hashed); })[0];
    publish(signature);
    // Anyone can tell the high s from the low.
    const mpz_class high = key.curve().parameters().order - integer_of(ByteView(signature).subspan(32, 32));
    publish(from_hex(high.get_str(16)));
  });
}

TEST(Schemes, SignBip340) {
  expect_clean([] {
    const PrivateKey key = secret_key(Curve::named("secp256k1"));
    const std::vector messages{fixed(40), fixed(41), fixed(42), fixed(43), fixed(44), fixed(45)};
    const Bytes auxiliary = secret(32, 1);
    publish(watch("one", [&] { return bip340::sign_with(key, messages[0], auxiliary); })[0]);
    for (const Bytes& signature :
         watch("several", [&] { return bip340::sign_with(key, messages, auxiliary); }))
      publish(signature);
  });
}

TEST(Schemes, SignEd25519) {
  expect_clean([] {
    const Curve curve = Curve::named("ed25519");
    const Bytes seed = secret(32);
    const PrivateKey key = watch("PrivateKey", [&] { return PrivateKey(curve, seed); });
    publish(key.public_key().point());
    const std::vector messages{fixed(40), fixed(41), fixed(42), fixed(43), fixed(44), fixed(45)};
    publish(watch("one", [&] { return sign(key, messages[0]); }));
    for (const Bytes& signature : watch("several", [&] { return ed25519::sign(key, messages); }))
      publish(signature);
    const Bytes pem = watch("to_pem", [&] { return key.to_pem(); });
    watch("read", [&] { return PrivateKey::read(pem); });
  });
}

TEST(Throwing, KeyOutOfRange) {
  expect_clean([] {
    const Curve curve = Curve::named("P-521");
    Bytes scalar = secret(curve.scalar_size());
    scalar[0] = 0xff;
    watch_throwing<std::invalid_argument>("PrivateKey", [&] { return PrivateKey(curve, scalar); });
  });
}

TEST(Throwing, PeerOfSmallOrder) {
  expect_clean([] {
    const Curve curve = Curve::named("x25519");
    const PrivateKey key = secret_key(curve);
    const PublicKey peer(curve, Bytes(32));
    watch_throwing<std::invalid_argument>("derive", [&] { derive(key, peer); });
  });
}

TEST(Throwing, OutOfMemoryInAgreement) {
  expect_clean([] {
    const Curve curve = Curve::named("K-163");
    const PrivateKey key = secret_key(curve);
    const PublicKey peer = fixed_key(curve).public_key();
    watch_running_out("derive", [&] { derive(key, peer, Ecdh::cofactor); });
  });
}

TEST(Throwing, OutOfMemoryInSigning) {
  expect_clean([] {
    const Curve curve = Curve::named("P-256");
    const Bytes message = fixed(64);
    // Signatures of one length allocate alike, so that both secrets fail at the same points.
    PrivateKey key = secret_key(curve);
    for (std::uint64_t stream = 1; sign(key, message).size() != 72; ++stream) key = secret_key(curve, stream);
    // So do calls once the generator has its tables.
    for (int i = 0; i < 16; ++i) sign(key, message);
    publish_signature(key, digest(Hash::sha256, message), sign(key, message));
    watch_running_out("sign", [&] { sign(key, message); });
  });
}

}  // namespace
}  // namespace residue
