#pragma once

#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"

/// ECDSA with the nonces of RFC 6979 and DER signatures. An x25519 or x448 key throws std::invalid_argument.
namespace parcurve {

Bytes sign(const PrivateKey& key, ByteView message, Hash hash = Hash::sha256);
Bytes sign_digest(const PrivateKey& key, ByteView message_digest, Hash hash = Hash::sha256);

/// A signature that is not strict DER does not verify.
bool verify(const PublicKey& key, ByteView message, ByteView signature, Hash hash = Hash::sha256);
bool verify_digest(const PublicKey& key, ByteView message_digest, ByteView signature);

struct SignedMessage {
  const PublicKey& key;
  ByteView message;
  ByteView signature;
};

/// A verdict for each, as exact as verifying it alone. The keys must be on one curve. Of the options, only
/// the threads and the back end count.
std::vector<bool> verify(std::span<const SignedMessage> messages, Hash hash = Hash::sha256,
                         const Options& options = {});

}  // namespace parcurve
