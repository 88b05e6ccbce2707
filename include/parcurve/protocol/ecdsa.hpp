#pragma once

#include "parcurve/batch.hpp"
#include "parcurve/protocol/signatures.hpp"

/// ECDSA on batches of plain bytes. Keys are SEC 1 points of curve.weierstrass(), compressed or not. A digest
/// has 20, 28, 32, 48 or 64 bytes. x25519, x448 and ristretto255 throw std::invalid_argument.
namespace parcurve::ecdsa {

struct Checks {
  /// Requires the smaller of s and n - s, as Bitcoin and Ethereum do.
  bool low_s = false;
  SignatureFormat signature_format = SignatureFormat::raw;
  /// If it is set, the call takes messages in place of digests, and hashes them by this.
  std::optional<Hash> hash{};
};

PARCURVE_API Verdicts verify(const Curve& curve, ByteStrings keys, ByteStrings digests,
                             ByteStrings signatures, const Checks& how = {}, const Options& options = {});

/// For each digest: r, s and the *recovery number*, a byte from 0 to 3 that says which key signed. s is the
/// low one. `hash` is that of RFC 6979's nonces, and the digests must have its length; the default suits
/// Keccak-256, and SHA-1 needs Options::allow_weak. On a curve with a cofactor, nonces are skipped until the
/// number fits, so the cofactor must be 8 or less.
PARCURVE_API std::vector<Bytes> sign_recoverable(const PrivateKey& key, ByteStrings digests,
                                                 Hash hash = Hash::sha256, const Options& options = {});

/// The key under which each such signature is valid, on curve.weierstrass(). The recovery number may also be
/// 27 or 28, as in Ethereum. Items pair as for Verdicts, and the signatures must be raw.
///
/// Almost any signature gives *some* key, so a key shows nothing until it is compared with a trusted one.
PARCURVE_API PointBatch recover(const Curve& curve, ByteStrings digests, ByteStrings signatures,
                                const Checks& how = {}, const Options& options = {});

}  // namespace parcurve::ecdsa
