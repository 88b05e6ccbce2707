#pragma once

#include "parcurve/protocol/ed25519.hpp"
#include "parcurve/protocol/hash.hpp"

/// Signing and verifying with key objects, in any scheme. ecdsa.hpp, bip340.hpp and ed25519.hpp take batches
/// of plain bytes. An x25519, x448 or ristretto255 key throws std::invalid_argument, and so does a choice
/// that needs one of the SignatureOptions, or an option that the scheme does not have.
namespace parcurve {

enum class SignatureFormat {
  /// Strict DER.
  der,
  /// r and then s, each of Curve::scalar_size() bytes, as in JWS and WebCrypto.
  raw,
};

/// The first three are ECDSA's. BIP-340 and Ed25519 have one hash and one format each.
struct SignatureOptions {
  Hash hash = Hash::sha256;
  SignatureFormat signature_format = SignatureFormat::der;
  /// Signing gives the smaller of s and n - s, as it always does on secp256k1. Verifying requires it.
  bool low_s = false;
  SignatureScheme scheme = SignatureScheme::automatic;
  /// Allows signing with SHA-1.
  bool allow_weak = false;
  /// For verifying Ed25519.
  ed25519::Rules rules = ed25519::Rules::strict;
};

/// The scheme that the options come to with a key on this curve. It throws if `sign` and `verify` would
/// refuse them.
PARCURVE_API SignatureScheme scheme_for(const Curve& curve, const SignatureOptions& how);

/// ECDSA takes the nonces of RFC 6979. So the same key, message and options always give the same signature,
/// except in BIP-340, which mixes in random bytes.
PARCURVE_API Bytes sign(const PrivateKey& key, ByteView message, const SignatureOptions& how);
/// The same in ECDSA, for a message that is already hashed. The digest must have the hash's length.
PARCURVE_API Bytes sign_digest(const PrivateKey& key, ByteView message_digest, const SignatureOptions& how);
/// For each message, the signature that `sign` gives. Of the options, only the threads and the back end
/// count.
PARCURVE_API std::vector<Bytes> sign_batch(const PrivateKey& key, ByteStrings messages,
                                           const SignatureOptions& how, const Options& options = {});

/// A signature that is not in the stated format does not verify.
[[nodiscard]] PARCURVE_API bool verify(const PublicKey& key, ByteView message, ByteView signature,
                                       const SignatureOptions& how);
/// The same in ECDSA, for a message that is already hashed. The digest must have the hash's length.
[[nodiscard]] PARCURVE_API bool verify_digest(const PublicKey& key, ByteView message_digest,
                                              ByteView signature, const SignatureOptions& how);

/// If a signature is not in the form that the options ask for, this says what it looks like, such as hex or
/// the other format. Otherwise it is empty. It throws for a key that `verify` would throw for.
[[nodiscard]] PARCURVE_API std::string explain_malformed(const PublicKey& key, ByteView signature,
                                                         const SignatureOptions& how = {});

/// The same, for any key on this curve.
[[nodiscard]] PARCURVE_API std::string explain_malformed(const Curve& curve, ByteView signature,
                                                         const SignatureOptions& how = {});

/// The longest message that explain_mismatch tries under other hashes.
inline constexpr std::size_t max_rehashed_bytes = std::size_t{16} << 20;

/// For a signature that `verify` refused. If it is good but for its format, its hash, a high s or the rules,
/// this says so and names the option. Otherwise it is empty.
[[nodiscard]] PARCURVE_API std::string explain_mismatch(const PublicKey& key, ByteView message,
                                                        ByteView signature, const SignatureOptions& how = {});

struct SignedMessage {
  const PublicKey& key;
  ByteView message;
  ByteView signature;
};

/// A verdict for each, as exact as verifying it alone. The keys must be on one curve; if they are all one
/// key, a large batch of ECDSA builds tables for it. Of the options, only the threads and the back end count.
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
