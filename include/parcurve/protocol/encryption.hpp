#pragma once

#include "parcurve/protocol/keys.hpp"

/// Streams of any length, encrypted to a public key, in constant memory. docs/formats.md has the layouts.
namespace parcurve {

enum class Scheme {
  /// RFC 9180's base mode with AES-256-GCM, in chunks. Any change is detected.
  hpke,
  /// Textbook EC ElGamal with Koblitz's embedding. NOT authenticated: changes can go unnoticed.
  elgamal,
};

PARCURVE_API void encrypt(const PublicKey& recipient, const Source& plaintext, const Sink& ciphertext,
                          Scheme scheme = Scheme::hpke);

/// The stream must be in this scheme, so that its sender cannot choose one that is not authenticated. A wrong
/// key or a damaged stream throws std::invalid_argument, possibly after the sink has had the intact start.
PARCURVE_API void decrypt(const PrivateKey& key, const Source& ciphertext, const Sink& plaintext,
                          Scheme scheme = Scheme::hpke);

PARCURVE_API Bytes encrypt(const PublicKey& recipient, ByteView plaintext, Scheme scheme = Scheme::hpke);
PARCURVE_API Bytes decrypt(const PrivateKey& key, ByteView ciphertext, Scheme scheme = Scheme::hpke);

}  // namespace parcurve
