#pragma once

#include "parcurve/protocol/keys.hpp"
#include "parcurve/protocol/verdicts.hpp"
#include "parcurve/support/byte_strings.hpp"

/// The Schnorr signatures of BIP-340, on secp256k1. A public key is an x of 32 bytes, a signature has 64, and
/// a message has any length. A private key on another curve throws std::invalid_argument.
///
/// Signing reads each message twice, so none may change meanwhile: that could reveal the key.
namespace parcurve::bip340 {

PARCURVE_API Bytes public_key(const PublicKey& key);

/// A signature for each message. Fresh random bytes go into each nonce, as BIP-340 recommends.
PARCURVE_API std::vector<Bytes> sign(const PrivateKey& key, ByteStrings messages,
                                     const Options& options = {});
/// The same with the caller's 32 auxiliary bytes for each message, or for all. Any are safe, even zeros, and
/// the same ones give the same signature.
PARCURVE_API std::vector<Bytes> sign_with(const PrivateKey& key, ByteStrings messages, ByteStrings auxiliary,
                                          const Options& options = {});

PARCURVE_API Verdicts verify(ByteStrings keys, ByteStrings messages, ByteStrings signatures,
                             const Options& options = {});

}  // namespace parcurve::bip340
