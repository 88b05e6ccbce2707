#include "batch/values.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "peers/openssl_keys.hpp"

namespace parcurve::test {
namespace {

TEST(SignatureBatches, OpensslVerifiesThemAndEachIsTheSingleCalls) {
  const std::vector<Bytes> messages = each_of(140, [](std::size_t i) { return Bytes(i, 'm'); });
  for (const char* name : {"P-256", "brainpoolP160r1", "K-163"}) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name), weak);
    const auto openssl = peers::openssl_context(key, EVP_PKEY_verify_init);
    for (const Options& options : on_each_backend()) {
      const std::vector<Bytes> signatures = sign_batch(key, messages, Hash::sha384, options);
      for (std::size_t i = 0; i < messages.size(); ++i) {
        const Bytes hashed = digest(Hash::sha384, messages[i]);
        ASSERT_EQ(EVP_PKEY_verify(openssl.get(), signatures[i].data(), signatures[i].size(), hashed.data(),
                                  hashed.size()),
                  1);
      }
      EXPECT_EQ(signatures[139], sign(key, messages[139], Hash::sha384));
    }
  }
}

TEST(SignatureBatches, OneKeyGivesEachItsOwnVerdict) {
  // On the tiny curve many nonces give a zero r or s, and must be drawn again.
  for (const Curve& curve : {Curve::named("brainpoolP160r1"),
                             detail::CurveAccess::make(Reference::tiny("weierstrass", 43, 0, 7).curve)}) {
    const PrivateKey key(curve, Bytes{7});
    const std::vector<Bytes> messages = each_of(300, [](std::size_t i) { return bytes_of(i, 2); });
    std::vector<Bytes> signatures = sign_batch(key, messages);
    std::vector<SignedMessage> batch;
    for (std::size_t i = 0; i < messages.size(); ++i) {
      if (i % 7 == 0) signatures[i].resize(i % 2 == 0 ? 0 : signatures[i].size() - 1);
      batch.push_back(
          {key.public_key(), messages[i % 11 == 0 && curve.field_size() > 1 ? i + 1 : i], signatures[i]});
    }
    const auto good = each_of(
        batch.size(), [&](std::size_t i) { return i % 7 != 0 && (i % 11 != 0 || curve.field_size() == 1); });
    for (const Options& options : on_each_backend(2)) EXPECT_EQ(verify(batch, Hash::sha256, options), good);
  }
}

}  // namespace
}  // namespace parcurve::test
