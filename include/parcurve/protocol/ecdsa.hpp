#pragma once

#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"

/// ECDSA with the nonces of RFC 6979 and DER signatures. An x25519 or x448 key throws std::invalid_argument.
namespace parcurve {

PARCURVE_API Bytes sign(const PrivateKey& key, ByteView message, Hash hash = Hash::sha256);
PARCURVE_API Bytes sign_digest(const PrivateKey& key, ByteView message_digest, Hash hash = Hash::sha256);

/// A signature that is not strict DER does not verify.
PARCURVE_API bool verify(const PublicKey& key, ByteView message, ByteView signature,
                         Hash hash = Hash::sha256);
PARCURVE_API bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature);

struct SignedMessage {
  const PublicKey& key;
  ByteView message;
  ByteView signature;
};

/// A verdict for each, as exact as verifying it alone. The keys must be on one curve. Of the options, only
/// the threads and the back end count.
PARCURVE_API std::vector<bool> verify(std::span<const SignedMessage> messages, Hash hash = Hash::sha256,
                                      const Options& options = {});

}  // namespace parcurve
