#pragma once

#include "parcurve/curve.hpp"

/// Keys and their files. A key's point, and every protocol, is on curve().weierstrass(), so that other tools
/// agree. A fault throws std::invalid_argument with its cause.
namespace parcurve {

/// A point that is on the curve, finite, and in the generator's subgroup.
class PARCURVE_API PublicKey {
 public:
  /// Validates a SEC 1 point of curve.weierstrass(), or a string of RFC 7748 or RFC 9496.
  PublicKey(const Curve& curve, ByteView point);
  /// SubjectPublicKeyInfo or a certificate, as PEM or DER.
  static PublicKey read(ByteView file);
  /// The same. If a curve is expected, explicit parameters for another field are refused before their checks,
  /// which can take seconds.
  static PublicKey read_expecting(ByteView file, const Curve* expected);

  const Curve& curve() const { return curve_; }
  /// Uncompressed.
  ByteView point() const { return point_; }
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
  /// A big-endian scalar from 1 to the order less one, or a string of RFC 7748 or RFC 9496.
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
  /// Of Curve::scalar_size() bytes.
  ByteView scalar() const { return scalar_; }
  const PublicKey& public_key() const { return public_key_; }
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

}  // namespace parcurve
