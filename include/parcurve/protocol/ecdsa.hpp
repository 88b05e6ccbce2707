#pragma once

#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"
#include "parcurve/support/byte_strings.hpp"

/// ECDSA with the nonces of RFC 6979. An x25519, x448 or ristretto255 key throws std::invalid_argument, and
/// so does a choice that needs one of the SignatureOptions.
namespace parcurve {

enum class SignatureFormat {
  /// Strict DER.
  der,
  /// r and then s, each of Curve::scalar_size() bytes, as in JWS and WebCrypto.
  raw,
};

enum class SignatureScheme {
  /// ECDSA, unless the key is on SM2 or an Edwards curve, where other libraries expect another scheme.
  automatic,
  /// ECDSA on any curve.
  ecdsa,
};

struct SignatureOptions {
  Hash hash = Hash::sha256;
  SignatureFormat signature_format = SignatureFormat::der;
  /// Signing gives the smaller of s and n - s, as it always does on secp256k1. Verifying requires it.
  bool low_s = false;
  SignatureScheme scheme = SignatureScheme::automatic;
  /// Allows signing with SHA-1.
  bool allow_weak = false;
};

/// The same key, message and options always give the same signature.
PARCURVE_API Bytes sign(const PrivateKey& key, ByteView message, const SignatureOptions& how);
/// The same, for a message that is already hashed. The digest must have the hash's length.
PARCURVE_API Bytes sign_digest(const PrivateKey& key, ByteView message_digest, const SignatureOptions& how);
/// For each message, the signature that `sign` gives. Of the options, only the threads and the back end
/// count.
PARCURVE_API std::vector<Bytes> sign_batch(const PrivateKey& key, ByteStrings messages,
                                           const SignatureOptions& how, const Options& options = {});

/// A signature that is not in the stated format does not verify.
[[nodiscard]] PARCURVE_API bool verify(const PublicKey& key, ByteView message, ByteView signature,
                                       const SignatureOptions& how);
/// The same, for a message that is already hashed. The digest must have the hash's length.
[[nodiscard]] PARCURVE_API bool verify_digest(const PublicKey& key, ByteView message_digest,
                                              ByteView signature, const SignatureOptions& how);

/// If a signature is not in the form that the options ask for, this says what it looks like, such as hex or
/// the other format. Otherwise it is empty. It throws for a key that `verify` would throw for.
[[nodiscard]] PARCURVE_API std::string explain_malformed(const PublicKey& key, ByteView signature,
                                                         const SignatureOptions& how = {});

/// The longest message that explain_mismatch tries under other hashes.
inline constexpr std::size_t max_rehashed_bytes = std::size_t{16} << 20;

/// For a signature that `verify` refused. If it is good but for its format, its hash or a high s, this says
/// so and names the option. Otherwise it is empty.
[[nodiscard]] PARCURVE_API std::string explain_mismatch(const PublicKey& key, ByteView message,
                                                        ByteView signature, const SignatureOptions& how = {});

struct SignedMessage {
  const PublicKey& key;
  ByteView message;
  ByteView signature;
};

/// A verdict for each, as exact as verifying it alone. The keys must be on one curve; if they are all one
/// key, a large batch is about twice as fast. Of the options, only the threads and the back end count.
[[nodiscard]] PARCURVE_API std::vector<bool> verify(std::span<const SignedMessage> messages,
                                                    const SignatureOptions& how, const Options& options = {});

// The same calls, for DER signatures where only the hash is chosen.

inline Bytes sign(const PrivateKey& key, ByteView message, Hash hash = Hash::sha256) {
  return sign(key, message, SignatureOptions{hash});
}
inline Bytes sign_digest(const PrivateKey& key, ByteView message_digest, Hash hash = Hash::sha256) {
  return sign_digest(key, message_digest, SignatureOptions{hash});
}
inline std::vector<Bytes> sign_batch(const PrivateKey& key, ByteStrings messages, Hash hash = Hash::sha256,
                                     const Options& options = {}) {
  return sign_batch(key, messages, SignatureOptions{hash}, options);
}
[[nodiscard]] inline bool verify(const PublicKey& key, ByteView message, ByteView signature,
                                 Hash hash = Hash::sha256) {
  return verify(key, message, signature, SignatureOptions{hash});
}
/// The digest must have the length of one of the hashes.
[[nodiscard]] PARCURVE_API bool verify_digest(const PublicKey& key, ByteView message_digest,
                                              ByteView signature);
[[nodiscard]] inline std::vector<bool> verify(std::span<const SignedMessage> messages,
                                              Hash hash = Hash::sha256, const Options& options = {}) {
  return verify(messages, SignatureOptions{hash}, options);
}

}  // namespace parcurve
