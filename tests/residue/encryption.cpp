// The secrets are the plaintext, and the sender's random numbers or the recipient's key.
#include "parcurve/protocol/encryption.hpp"

#include "cases.hpp"

namespace residue {
namespace {

/// Enough ElGamal blocks for two threads.
constexpr std::size_t plaintext_size = 3200;

struct Setting {
  const char* curve;
  Scheme scheme;
};

class Encryption : public testing::TestWithParam<Setting> {
 protected:
  Bytes ciphertext_for(const PrivateKey& key) const {
    Bytes ciphertext = encrypt(key.public_key(), secret(plaintext_size, 1), scheme);
    publish(ciphertext);
    return ciphertext;
  }

  const Curve curve = Curve::named(GetParam().curve);
  const Scheme scheme = GetParam().scheme;
  const Watching how{.team = scheme == Scheme::elgamal};
};

std::string setting_label(const testing::TestParamInfo<Setting>& info) {
  return (info.param.scheme == Scheme::hpke ? "hpke_" : "elgamal_") + std::string(info.param.curve);
}

INSTANTIATE_TEST_SUITE_P(Schemes, Encryption,
                         testing::Values(Setting{"secp256r1", Scheme::hpke},
                                         Setting{"secp521r1", Scheme::hpke}, Setting{"x25519", Scheme::hpke},
                                         Setting{"secp256r1", Scheme::elgamal},
                                         Setting{"secp384r1", Scheme::elgamal},
                                         Setting{"sect163k1", Scheme::elgamal}),
                         setting_label);

TEST_P(Encryption, Encrypt) {
  expect_clean([&] {
    const PublicKey recipient = fixed_key(curve).public_key();
    const Bytes plaintext = secret(plaintext_size);
    const auto call = [&] { return encrypt(recipient, plaintext, scheme); };
    publish(watch("encrypt", call, how));
  });
}

TEST_P(Encryption, Decrypt) {
  expect_clean([&] {
    const PrivateKey key = secret_key(curve);
    const Bytes ciphertext = ciphertext_for(key);
    const auto call = [&] { return decrypt(key, ciphertext, scheme); };
    require(watch("decrypt", call, how) == secret(plaintext_size, 1), "the plaintext is wrong");
  });
}

TEST_P(Encryption, EncryptThrows) {
  expect_clean([&] {
    const PublicKey recipient = fixed_key(curve).public_key();
    const Bytes plaintext = secret(plaintext_size);
    Bytes head;
    Bytes body;
    watch_throwing<Interruption>(
        "the source", [&] { encrypt(recipient, interrupted_source(plaintext), sink_into(head), scheme); });
    watch_throwing<Interruption>("the sink", [&] {
      encrypt(recipient, source_of(plaintext), interrupted_sink(body, plaintext_size), scheme);
    });
    publish(head);
    publish(body);
  });
}

TEST_P(Encryption, DecryptThrows) {
  expect_clean([&] {
    const PrivateKey key = secret_key(curve);
    const Bytes ciphertext = ciphertext_for(key);
    Bytes plaintext;
    watch_throwing<Interruption>(
        "the source", [&] { decrypt(key, interrupted_source(ciphertext), sink_into(plaintext), scheme); });
    watch_throwing<Interruption>(
        "the sink", [&] { decrypt(key, source_of(ciphertext), interrupted_sink(plaintext, 0), scheme); });
    // In ElGamal this is the prefix of the last point, so that all the others are decrypted first.
    Bytes damaged = ciphertext;
    damaged[damaged.size() - curve.field_size() - 2] ^= 0x40;
    publish(damaged);
    watch_throwing<std::invalid_argument>("damage", [&] { decrypt(key, damaged, scheme); });
  });
}

// The points change form on the way to the parts, and the message's points are loaded into them.
TEST(EncryptionOnParts, BothWays) {
  const Curve curve = Curve::named("dik256");
  for (const char* executor : {"serial", "lanes"}) {
    const Options options{.threads = 1, .method = {.algorithm = "window", .executor = executor}};
    expect_clean([&] {
      const PublicKey recipient = fixed_key(curve).public_key();
      const Bytes plaintext = secret(40);
      publish(watch("encrypt", [&] { return encrypt(recipient, plaintext, Scheme::elgamal, options); }));
    });
    expect_clean([&] {
      const PrivateKey key = secret_key(curve);
      Bytes ciphertext = encrypt(key.public_key(), secret(40, 1), Scheme::elgamal);
      publish(ciphertext);
      const auto call = [&] { return decrypt(key, ciphertext, Scheme::elgamal, options); };
      require(watch("decrypt", call) == secret(40, 1), "the plaintext is wrong");
    });
  }
}

}  // namespace
}  // namespace residue
