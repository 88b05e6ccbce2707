#include <openssl/hmac.h>
#include "engine/pipeline/curve_state.hpp"
#include "parcurve/batch.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "parcurve/protocol/encryption.hpp"
#include "peers/openssl.hpp"
#include "protocol/common/der.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/order_field.hpp"
#include "protocol/common/pem.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

TEST(Keys, OnXAloneMatchOpensslBeforeAndAfterTheyHaveTables) {
  for (const char* name : {"x25519", "x448"}) {
    for (const Backend backend : available_backends()) {
      const Curve curve = detail::CurveAccess::make(Curve::named(name).parameters());
      peers::OpensslCurve openssl(curve.parameters());
      for (const std::size_t count : {1, 8, 20, 1, 2, 8, 260}) {
        const auto keys = PrivateKey::generate(curve, count, {.threads = 1, .backend = backend});
        for (std::size_t i = 0; i < count; i += 7)
          ASSERT_EQ(to_hex(keys[i].public_key().point()),
                    to_hex(openssl.multiply(keys[i].scalar(), curve.generator())));
      }
    }
  }
}

/// Four times x448's order is a clamped scalar, and RFC 7748 gives zero for infinity.
TEST(Keys, AnX448KeyCanHaveNoPoint) {
  const Curve curve = Curve::named("x448");
  Bytes k = bytes_of(4 * curve.parameters().order, curve.scalar_size());
  std::ranges::reverse(k);
  for (const std::size_t count : {1, 20}) {
    const Results points = multiply_generator(ScalarBatch::decode(curve, std::vector(count, k))).encode();
    EXPECT_EQ(to_hex(points[0].point), to_hex(Bytes(k.size())));
  }
}

TEST(Hmac, AgreesWithLibcryptoAroundEachBlockSize) {
  Random random;
  for (const auto& hash : detail::hashes) {
    for (const std::size_t size : {0, 1, 63, 64, 65, 72, 73, 104, 105, 128, 129, 136, 137, 144, 145, 300}) {
      const Bytes key = random.bytes(size + 1), message = random.bytes(size + 9);
      Bytes expected(hash.size);
      HMAC(EVP_get_digestbyname(std::string(hash.name).c_str()), key.data(), static_cast<int>(size),
           message.data(), message.size(), expected.data(), nullptr);
      ASSERT_EQ(detail::hmac(hash.hash, ByteView(key).first(size), message), expected)
          << hash.name << ' ' << size;
    }
  }
}

TEST(Keys, ABatchOnFixedBaseTablesMatchesTheReference) {
  for (const char* name : {"P-256", "P-521", "dik256", "edwards25519", "K-163"}) {
    for (const Backend backend : available_backends(Curve::named(name).parameters())) {
      const Curve curve = Curve::named(name);
      const Reference r(curve.weierstrass().parameters());
      const auto keys =
          PrivateKey::generate(curve, 130, {.threads = 1, .backend = backend, .allow_weak = true});
      for (std::size_t i = 0; i < keys.size(); i += 16) {
        ASSERT_EQ(to_hex(keys[i].public_key().point()),
                  to_hex(r.encode(r.multiply(integer_of(keys[i].scalar()), r.generator()),
                                  PointFormat::uncompressed)))
            << name;
      }
    }
  }
}

TEST(Keys, EveryCurveIsRecognisedOnTheWayBack) {
  for (const std::string& name : Curve::names()) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name), weak);
    const PrivateKey read = PrivateKey::read(key.to_pem());
    EXPECT_EQ(read.curve().name(), name);
    EXPECT_EQ(to_hex(read.scalar()), to_hex(key.scalar()));
    EXPECT_EQ(to_hex(PublicKey::read(as_bytes(key.public_key().to_pem())).point()),
              to_hex(key.public_key().point()));
  }
}

TEST(Keys, AWeakCurveMustBeAllowed) {
  for (const char* name : {"P-192", "K-163", "brainpoolP160r1", "secp112r1", "bench512m"}) {
    EXPECT_ERROR(PrivateKey::generate(Curve::named(name)), "`allow_weak`");
    EXPECT_ERROR(PrivateKey::generate(Curve::named(name), 2), "`allow_weak`");
  }
  for (const char* name : {"P-224", "brainpoolP224r1", "K-233", "x25519"})
    EXPECT_NO_THROW(PrivateKey::generate(Curve::named(name)));
}

TEST(Keys, APasswordLocksAndOpens) {
  const PrivateKey key(Curve::named("P-256"), Bytes{7});
  const Bytes locked = key.to_pem(as_bytes("word"));
  EXPECT_TRUE(as_text(locked).starts_with("-----BEGIN ENCRYPTED PRIVATE KEY-----"));
  EXPECT_EQ(integer_of(PrivateKey::read(locked, as_bytes("word")).scalar()), 7);
  EXPECT_ERROR(PrivateKey::read(locked), "password");
  EXPECT_ERROR(key.to_pem({}), "empty");
}

TEST(Keys, AScalarMustBeInRange) {
  const Curve curve = Curve::named("P-256");
  for (const mpz_class& k : {mpz_class(0), curve.parameters().order, mpz_class((mpz_class(1) << 256) + 1)}) {
    EXPECT_ERROR(PrivateKey(curve, bytes_of(k, 33)), "out of range");
  }
}

TEST(Keys, ADamagedFileIsRefusedOrHoldsTheSameKey) {
  Random random;
  for (const char* name : {"brainpoolP160r1", "dik256"}) {
    const PrivateKey key(Curve::named(name), random.bytes(19));
    const Bytes der = detail::read_pem(key.to_pem())[0].content;
    for (int round = 0; round < 200; ++round) {
      Bytes damaged = der;
      damaged[random.index(der.size())] ^= 1 << random.index(8);
      if (round % 5 == 0) damaged.resize(random.index(der.size()));
      try {
        EXPECT_EQ(to_hex(PrivateKey::read(damaged).scalar()), to_hex(key.scalar()));
      } catch (const std::invalid_argument& refusal) {
        EXPECT_STRNE(refusal.what(), "");
      }
    }
  }
}

TEST(Ecdh, NistVectorsAreTheCofactorKind) {
  const auto rows = vector_rows("ecdh-nist.txt");
  if (rows.empty()) GTEST_SKIP() << "no vectors";
  for (const auto& row : rows) {
    const Curve curve = Curve::named(row[0]);
    const PrivateKey key(curve, from_hex(row[2]));
    const PublicKey peer(curve, from_hex(row[3]));
    ASSERT_EQ(to_hex(derive(key, peer, Ecdh::cofactor)), row[4]) << row[0];
    ASSERT_EQ(to_hex(derive(key, peer)) == row[4], curve.parameters().cofactor == 1);
  }
}

TEST(Ecdh, ExactlyTheSubgroupsFinitePointsArePeers) {
  // Cofactors 2 and 4 on binary curves have tests of their own.
  for (const Reference& r :
       {Reference::tiny("binary", 0b10000011, 1, 1), Reference::tiny("binary", 0b10000011, 0, 1),
        Reference::tiny("weierstrass", 17, 1, 3), Reference::tiny("weierstrass", 43, 1, 0)}) {
    const PrivateKey key(detail::CurveAccess::make(r.curve), Bytes{2});
    const auto points = r.all_points();
    std::vector<Bytes> encoded(points.size());
    std::transform(points.begin(), points.end(), encoded.begin(), [&](const Xy& p) { return r.encode(p); });
    const Results results = derive(key, std::vector<ByteView>(encoded.begin(), encoded.end()));
    for (std::size_t i = 0; i < points.size(); ++i)
      ASSERT_EQ(results[i].ok(), points[i] && !r.multiply(r.curve.order, points[i])) << r.curve.name;
  }
}

TEST(Ecdh, RefusesPointsOfSmallOrder) {
  const Curve k163 = Curve::named("K-163");
  EXPECT_ERROR(PublicKey(k163, k163.encode({{0}, {1}})), "subgroup");
  const Curve k283 = Curve::named("K-283");
  EXPECT_ERROR(PublicKey(k283, k283.add(k283.generator(), k283.encode({{0}, {1}}))), "subgroup");
  const Curve x25519 = Curve::named("x25519");
  EXPECT_ERROR(derive(PrivateKey::generate(x25519), PublicKey(x25519, Bytes(32))), "subgroup");
  EXPECT_ERROR(derive(PrivateKey::generate(x25519), PrivateKey::generate(k163, weak).public_key()),
               "different curves");
}

TEST(Ecdsa, Rfc6979Vectors) {
  const auto rows = vector_rows("ecdsa-rfc6979.txt");
  if (rows.empty()) GTEST_SKIP() << "no vectors";
  const std::vector<std::string> names{"sha1", "sha224", "sha256", "sha384", "sha512"};
  for (const auto& row : rows) {
    const auto hash = static_cast<Hash>(std::find(names.begin(), names.end(), row[1]) - names.begin());
    const PrivateKey key(Curve::named(row[0]), from_hex(row[2]));
    ASSERT_EQ(to_hex(sign(key, as_bytes(row[3]), {.hash = hash, .allow_weak = true})), row[4])
        << row[0] << ' ' << row[1];
    ASSERT_TRUE(verify(key.public_key(), as_bytes(row[3]), from_hex(row[4]), hash));
  }
}

TEST(Ecdsa, AHashIsCutToBits) {
  const Bytes e =
      detail::OrderField(Curve::named("sect163k1")).leading_bits(digest(Hash::sha256, as_bytes("abc")));
  EXPECT_EQ(integer_of(e).get_str(16), "5d3c0b5fc780e7f520a0a06f2ed71111d801b0d1c");
}

TEST(Ecdsa, ABatchGivesEachItsOwnVerdict) {
  namespace der = detail::der;
  Random random;
  for (const char* name : {"brainpoolP160r1", "K-163"}) {
    const auto keys = PrivateKey::generate(Curve::named(name), 3, weak);
    const ByteView message = as_bytes("message");
    std::vector<Bytes> signatures(140);
    std::vector<SignedMessage> batch;
    std::vector<bool> expected;
    for (std::size_t i = 0; i < signatures.size(); ++i) {
      Bytes& signature = signatures[i] = sign(keys[i % 3], message);
      const mpz_class r = der::Item::whole(signature)[0].integer();
      const mpz_class s = der::Item::whole(signature)[1].integer();
      if (i % 7 == 1) signature[random.index(signature.size())] ^= 1 << random.index(8);
      if (i % 7 == 2)
        signature =
            der::sequence({der::integer(r),
                           der::integer(i % 2 == 0 ? mpz_class(0) : s + keys[0].curve().parameters().order)});
      if (i % 7 == 3) signature = der::sequence({der::integer(r), der::integer(s), der::integer(0)});
      batch.push_back({keys[(i + (i % 7 == 4 ? 1 : 0)) % 3].public_key(), message, signature});
      expected.push_back(i % 7 == 0 || i % 7 > 4);
    }
    EXPECT_EQ(verify(batch, Hash::sha256, {.threads = 1}), expected) << name;
  }
}

TEST(Encryption, AnyBytesComeBack) {
  Random random;
  for (const char* name : {"P-224", "dik256", "curve25519", "K-163"}) {
    const PrivateKey key = PrivateKey::generate(Curve::named(name), weak);
    for (const Scheme scheme : {Scheme::hpke, Scheme::elgamal}) {
      for (const Bytes& message :
           {Bytes{}, Bytes(60), Bytes{0, 0, 0x80}, Bytes(26, 0xff), random.bytes(500)}) {
        ASSERT_EQ(decrypt(key, encrypt(key.public_key(), message, scheme), scheme), message) << name;
      }
    }
  }
}

TEST(Encryption, TheRecipientChoosesTheScheme) {
  const PrivateKey key(Curve::named("P-256"), Bytes{7});
  EXPECT_ERROR(decrypt(key, encrypt(key.public_key(), Bytes{1}, Scheme::elgamal)), "`scheme='elgamal'`");
  EXPECT_ERROR(decrypt(key, encrypt(key.public_key(), Bytes{1}), Scheme::elgamal), "an HPKE file");
}

TEST(Encryption, LengthsAroundAChunkAndABatch) {
  const PrivateKey key = PrivateKey::generate(Curve::named("brainpoolP160r1"), weak);
  for (const auto& [scheme, edge] : {std::pair{Scheme::hpke, 65536}, {Scheme::elgamal, 8192 * 18}}) {
    for (const int size : {edge - 1, edge})
      ASSERT_EQ(decrypt(key, encrypt(key.public_key(), Bytes(size, 7), scheme), scheme), Bytes(size, 7));
  }
}

TEST(Encryption, AWrongKeyOrAnyCutIsAnErrorAndWithHpkeSoIsAnyChange) {
  const Curve curve = Curve::named("brainpoolP160r1");
  const PrivateKey key = PrivateKey::generate(curve, weak);
  for (const Scheme scheme : {Scheme::hpke, Scheme::elgamal}) {
    const Bytes file = encrypt(key.public_key(), Bytes(40, 0x80), scheme);
    EXPECT_ERROR(decrypt(PrivateKey::generate(curve, weak), file, scheme), "key is wrong");
    EXPECT_ERROR(decrypt(PrivateKey::generate(Curve::named("P-192"), weak), file, scheme),
                 "made on brainpoolP160r1");
    for (std::size_t i = 0; i < file.size(); ++i) {
      ASSERT_THROW(decrypt(key, ByteView(file).first(i), scheme), std::invalid_argument) << i;
      if (scheme != Scheme::hpke) continue;
      Bytes changed = file;
      changed[i] ^= 1 << i % 8;
      ASSERT_THROW(decrypt(key, changed), std::invalid_argument) << i;
    }
  }
  const Bytes file = encrypt(key.public_key(), Bytes(65536));
  EXPECT_ERROR(decrypt(key, ByteView(file).first(file.size() - 16)), "cut short");
}

}  // namespace
}  // namespace parcurve::test
