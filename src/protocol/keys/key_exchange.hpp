#pragma once

#include "engine/pipeline/protocol_method.hpp"

/// ECDH by a chosen method, for the protocols that draw a key for one use.
namespace parcurve::detail {

struct EphemeralKey {
  Bytes scalar;
  /// As PublicKey::point gives it.
  Bytes point;
};

/// The caller decides whether the curve is strong enough.
std::vector<EphemeralKey> draw_ephemeral_keys(const ProtocolMethod& method, std::size_t count);

/// What `derive` gives, for one scalar with all the peers or for a scalar with each.
Results shared_secrets(const ProtocolMethod& method, std::span<const ByteView> scalars,
                       std::span<const ByteView> peers);

}  // namespace parcurve::detail
