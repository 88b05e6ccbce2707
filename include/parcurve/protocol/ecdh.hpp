#pragma once

#include "parcurve/protocol/keys.hpp"

/// Diffie-Hellman key agreement: SEC 1's on full points, and X25519 and X448. The secret is the product's x
/// coordinate, of Curve::field_size() bytes, or on ristretto255 its encoding. Pass it through a
/// key-derivation function before use.
namespace parcurve {

/// Whether the product is also multiplied by the cofactor, as in NIST SP 800-56A. X25519, X448 and
/// ristretto255 ignore it.
enum class Ecdh { plain, cofactor };

/// Throws std::invalid_argument for keys on different curves, and for an X25519 or X448 peer of small order.
PARCURVE_API Bytes derive(const PrivateKey& key, const PublicKey& peer, Ecdh mode = Ecdh::plain);

/// One key with many peers' points, each validated as a PublicKey is. The options' format is ignored, and
/// Options::require_uncompressed insists on that form.
PARCURVE_API Results derive(const PrivateKey& key, std::span<const ByteView> peers, Ecdh mode = Ecdh::plain,
                            const Options& options = {});

/// Each key with the peer in the same place. The keys must be on one curve.
PARCURVE_API Results derive(std::span<const PrivateKey> keys, std::span<const ByteView> peers,
                            Ecdh mode = Ecdh::plain, const Options& options = {});

}  // namespace parcurve
