#pragma once

#include "parcurve/curve.hpp"

/// Keys and their files. A key's point, and every protocol, is on curve().weierstrass(), so that other tools
/// agree. On Curve::named("ed25519"), keys are RFC 8032's instead, and only sign. A fault throws
/// std::invalid_argument with its cause.
namespace parcurve {

enum class SignatureScheme {
  /// The key's own. On SM2 or an Edwards curve, where other libraries expect another, ECDSA must be named.
  automatic,
  /// With any key but an Ed25519 one.
  ecdsa,
  /// With a key on secp256k1.
  bip340,
  /// With an Ed25519 key.
  ed25519,
};

/// A point that is on the curve, finite, and in the generator's subgroup. An Ed25519 key may be any point of
/// the curve, since the rules of each verification say which count.
class PARCURVE_API PublicKey {
 public:
  /// Validates a SEC 1 point of curve.weierstrass(), or a string of RFC 7748, RFC 8032 or RFC 9496.
  PublicKey(const Curve& curve, ByteView point);
  /// SubjectPublicKeyInfo or a certificate, as PEM or DER.
  static PublicKey read(ByteView file);
  /// The same. If a curve is expected, explicit parameters for another field are refused before their checks,
  /// which can take seconds.
  static PublicKey read_expecting(ByteView file, const Curve* expected);

  const Curve& curve() const { return curve_; }
  /// Uncompressed, or the string of its RFC.
  ByteView point() const { return point_; }
  /// Ed25519 or ECDSA, or nothing for a key that is only for key agreement.
  std::optional<SignatureScheme> scheme() const;
  /// SubjectPublicKeyInfo.
  std::string to_pem() const;

 private:
  friend class PrivateKey;
  explicit PublicKey(Curve curve) : curve_(std::move(curve)) {}

  Curve curve_;
  Bytes point_;
};

class PARCURVE_API PrivateKey {
 public:
  /// A big-endian scalar from 1 to the order less one, a string of RFC 7748 or RFC 9496, or RFC 8032's seed.
  PrivateKey(const Curve& curve, ByteView scalar);
  /// Unencrypted PKCS#8 or SEC 1, as PEM or DER.
  static PrivateKey read(ByteView file);
  /// The same, or a key that is encrypted under this password.
  static PrivateKey read(ByteView file, ByteView password);
  /// The same, trying each password in turn.
  static PrivateKey read_with_any(ByteView file, std::span<const Bytes> passwords);

  /// From the system's random source. A weak curve, such as one of under 224 bits, needs Options::allow_weak.
  static PrivateKey generate(const Curve& curve);
  static PrivateKey generate(const Curve& curve, const Options& options);
  /// Many at once, on fixed-base tables. Of the other options, only the threads and the back end count.
  static std::vector<PrivateKey> generate(const Curve& curve, std::size_t count, const Options& options = {});

  const Curve& curve() const { return public_key_.curve(); }
  /// Of Curve::scalar_size() bytes. For Ed25519 it is the seed, from which signing derives its scalar.
  ByteView scalar() const { return scalar_; }
  const PublicKey& public_key() const { return public_key_; }
  std::optional<SignatureScheme> scheme() const { return public_key_.scheme(); }
  /// PKCS#8. It is text, in storage that is wiped.
  Bytes to_pem() const;
  /// Encrypted PKCS#8, by 600,000 rounds of PBKDF2 and AES-256-CBC. The password must not be empty.
  Bytes to_pem(ByteView password) const;

 private:
  PrivateKey(const Curve& curve, Bytes scalar, ByteView point);

  Bytes scalar_;
  PublicKey public_key_;
};

/// Whether a file is a private key in DER, PKCS#12 or JWK, or has one in text armour (PEM, OpenSSH, PGP,
/// PuTTY or age) within its first 64 MiB. The key may be of any algorithm, and under a password.
PARCURVE_API bool holds_private_key(const Source& file);

/// Throws unless keys on the two curves can be used together.
PARCURVE_API void require_same_curve(const Curve& a, const Curve& b);
/// Throws if keys on the curve are Ed25519's, which no protocol but signing takes.
PARCURVE_API void refuse_signing_keys(const Curve& curve);

}  // namespace parcurve
