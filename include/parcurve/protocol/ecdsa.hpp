#pragma once

#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"
#include "parcurve/support/byte_strings.hpp"

/// ECDSA with the nonces of RFC 6979 and DER signatures. An x25519, x448 or ristretto255 key throws
/// std::invalid_argument.
namespace parcurve {

/// A DER signature. The same key, message and hash always give the same one.
PARCURVE_API Bytes sign(const PrivateKey& key, ByteView message, Hash hash = Hash::sha256);
/// The same, for a message that is already hashed with `hash`.
PARCURVE_API Bytes sign_digest(const PrivateKey& key, ByteView message_digest, Hash hash = Hash::sha256);

/// For each message, the signature that `sign` gives. Of the options, only the threads and the back end
/// count.
PARCURVE_API std::vector<Bytes> sign_batch(const PrivateKey& key, ByteStrings messages,
                                           Hash hash = Hash::sha256, const Options& options = {});

/// A signature that is not strict DER does not verify.
PARCURVE_API bool verify(const PublicKey& key, ByteView message, ByteView signature,
                         Hash hash = Hash::sha256);
/// The same, for a message that is already hashed.
PARCURVE_API bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature);

struct SignedMessage {
  const PublicKey& key;
  ByteView message;
  ByteView signature;
};

/// A verdict for each, as exact as verifying it alone. The keys must be on one curve; if they are all one
/// key, a large batch is about twice as fast. Of the options, only the threads and the back end count.
PARCURVE_API std::vector<bool> verify(std::span<const SignedMessage> messages, Hash hash = Hash::sha256,
                                      const Options& options = {});

}  // namespace parcurve
