#pragma once

#include "parcurve/curve.hpp"

namespace parcurve::detail {

/// The bytes in a seed, a public key, and each half of a signature.
inline constexpr std::size_t ed25519_size = 32;

/// The seeds are back to back.
Results ed25519_public_keys(ByteView seeds, const Options& options);
/// A copy of the key. Throws RequestError unless it names a point, under the laxest rules.
Bytes checked_ed25519_key(ByteView key);

}  // namespace parcurve::detail
