#pragma once

#include "parcurve/protocol/keys.hpp"

/// Streams of any length, encrypted to a public key, in constant memory. docs/formats.md has the layouts.
///
/// The options choose the threads, the back end and the method of every multiplication: ElGamal's, or those
/// of HPKE's key exchange. Named parts work on the form of the key's own curve. A file does not record its
/// method, so any other opens it. Options that cannot run throw std::invalid_argument before the sink is
/// called.
///
/// The scalars here are secret. Options::public_scalars allows a method whose timing can show the private key
/// or the message, so it is for study.
namespace parcurve {

enum class Scheme {
  /// RFC 9180's base mode with AES-256-GCM, in chunks. Any change is detected.
  hpke,
  /// Textbook EC ElGamal with Koblitz's embedding. NOT authenticated: changes can go unnoticed.
  elgamal,
};

PARCURVE_API void encrypt(const PublicKey& recipient, const Source& plaintext, const Sink& ciphertext,
                          Scheme scheme = Scheme::hpke, const Options& options = {});

/// The stream must be in this scheme, so that its sender cannot choose one that is not authenticated. A wrong
/// key or a damaged stream throws std::invalid_argument, possibly after the sink has had the intact start.
PARCURVE_API void decrypt(const PrivateKey& key, const Source& ciphertext, const Sink& plaintext,
                          Scheme scheme = Scheme::hpke, const Options& options = {});

PARCURVE_API Bytes encrypt(const PublicKey& recipient, ByteView plaintext, Scheme scheme = Scheme::hpke,
                           const Options& options = {});
PARCURVE_API Bytes decrypt(const PrivateKey& key, ByteView ciphertext, Scheme scheme = Scheme::hpke,
                           const Options& options = {});

}  // namespace parcurve
