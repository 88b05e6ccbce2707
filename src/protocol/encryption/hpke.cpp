// RFC 9180's base mode, and the chunks of an encrypted file.
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/encryption/schemes.hpp"
#include "protocol/keys/key_exchange.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t chunk_size = std::size_t{64} * 1024;
constexpr std::size_t tag_size = hpke_tag_size;
static_assert(tag_size == SequenceCipher::tag_size);

constexpr std::uint16_t secp256k1_kem = 0x16;

struct Suite {
  std::uint16_t kem;
  std::uint16_t kdf;
  Hash hash;

  static Suite of(const Curve& curve) {
    const std::array<std::pair<const char*, Suite>, 6> standard{
        {{"P-256", {0x10, 1, Hash::sha256}},
         {"P-384", {0x11, 2, Hash::sha384}},
         {"P-521", {0x12, 3, Hash::sha512}},
         {"secp256k1", {secp256k1_kem, 1, Hash::sha256}},
         {"x25519", {0x20, 1, Hash::sha256}},
         {"x448", {0x21, 3, Hash::sha512}}}};
    for (const auto& [name, suite] : standard) {
      if (same_curve(curve, Curve::named(name))) return suite;
    }
    return for_any_curve();
  }
  /// Its KEM's number is one for private use.
  static Suite for_any_curve() { return {0xff50, 3, Hash::sha512}; }

  /// The KEM, the KDF and AES-256-GCM.
  Bytes identifiers() const {
    return concatenated({big_endian(kem, 2), big_endian(kdf, 2), big_endian(2, 2)});
  }
};

/// LabeledExtract and LabeledExpand.
struct LabeledKdf {
  Hash hash;
  Bytes suite_id;

  Bytes extract(ByteView salt, std::string_view label, ByteView material) const {
    return hkdf_extract(hash, salt, labeled(label, material));
  }
  Bytes expand(ByteView key, std::string_view label, ByteView info, std::size_t size) const {
    return hkdf_expand(hash, key, concatenated({big_endian(size, 2), labeled(label, info)}), size);
  }
  Bytes labeled(std::string_view label, ByteView bytes) const {
    return concatenated({as_bytes("HPKE-v1"), suite_id, as_bytes(label), bytes});
  }
};

SequenceCipher key_schedule(const Suite& suite, ByteView dh, ByteView encapsulated,
                            const PublicKey& recipient, ByteView info) {
  const LabeledKdf kem{suite.hash, concatenated({as_bytes("KEM"), big_endian(suite.kem, 2)})};
  const Bytes shared = kem.expand(kem.extract({}, "eae_prk", dh), "shared_secret",
                                  concatenated({encapsulated, recipient.point()}), Hasher(suite.hash).size());

  const LabeledKdf kdf{suite.hash, concatenated({as_bytes("HPKE"), suite.identifiers()})};
  const Bytes base_mode{0};
  const Bytes context =
      concatenated({base_mode, kdf.extract({}, "psk_id_hash", {}), kdf.extract({}, "info_hash", info)});
  const Bytes secret = kdf.extract(shared, "secret", {});
  return {kdf.expand(secret, "key", context, SequenceCipher::key_size),
          kdf.expand(secret, "base_nonce", context, SequenceCipher::nonce_size)};
}

Bytes chunk_mark(bool last) { return Bytes(1, last ? 1 : 0); }

}  // namespace

void hpke_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink,
                  const ProtocolMethod& method) {
  const Suite suite = Suite::of(recipient.curve());
  // The recipient has chosen the curve, so a weak one is allowed.
  const EphemeralKey ephemeral = std::move(draw_ephemeral_keys(method, 1).front());
  const ByteView encapsulated = ephemeral.point;
  const Bytes dh = only_point(
      shared_secrets(method, std::array{ByteView(ephemeral.scalar)}, std::array{recipient.point()}));
  const Bytes info = concatenated({header, suite.identifiers()});
  SequenceCipher cipher = key_schedule(suite, dh, encapsulated, recipient, info);
  sink(concatenated({info, encapsulated}));

  // The last chunk is the first that is not full, and may be empty.
  Bytes chunk(chunk_size + tag_size);
  for (bool last = false; !last;) {
    const std::size_t size = read_fully(source, std::span(chunk).first(chunk_size));
    last = size < chunk_size;
    cipher.seal(chunk_mark(last), ByteView(chunk).first(size), chunk.data());
    sink(ByteView(chunk).first(size + tag_size));
  }
}

void hpke_decrypt(const PrivateKey& key, ByteView header, const Source& source, const Sink& sink,
                  const ProtocolMethod& method) {
  Suite suite = Suite::of(key.curve());
  const Bytes identifiers = read_exactly(source, suite.identifiers().size());
  // Files that release 0.1.0 wrote on secp256k1 have the private suite.
  if (suite.kem == secp256k1_kem && identifiers != suite.identifiers()) suite = Suite::for_any_curve();
  const Bytes encapsulated = read_exactly(source, key.public_key().point().size());
  const Results dh = shared_secrets(method, std::array{key.scalar()}, std::array{ByteView(encapsulated)});
  if (identifiers != suite.identifiers() || !dh[0].ok())
    throw std::invalid_argument("the file's header is damaged");
  SequenceCipher cipher =
      key_schedule(suite, dh[0].point, encapsulated, key.public_key(), concatenated({header, identifiers}));

  Bytes chunk(chunk_size + tag_size);
  for (bool first = true, last = false; !last; first = false) {
    const std::size_t size = read_fully(source, chunk);
    last = size < chunk.size();
    if (!cipher.open(chunk_mark(last), ByteView(chunk).first(size), chunk.data())) {
      throw std::invalid_argument(first ? "the key is wrong, or the file is changed or cut short"
                                        : "the file is changed or cut short");
    }
    sink(ByteView(chunk).first(size - tag_size));
  }
}

}  // namespace parcurve::detail
