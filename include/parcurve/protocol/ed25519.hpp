#pragma once

#include <array>

#include "parcurve/protocol/keys.hpp"
#include "parcurve/protocol/verdicts.hpp"
#include "parcurve/support/byte_strings.hpp"

/// Ed25519 (RFC 8032). A public key A has 32 bytes, and a signature 64: a point R and a number S. Keys are
/// made on Curve::named("ed25519"), and any other throws std::invalid_argument.
namespace parcurve::ed25519 {

/// Libraries agree on honest signatures, and differ on crafted ones. All three rules refuse an S that is not
/// below the order, and hash A and R as they were given.
enum class Rules {
  /// As libsodium. The equation has no cofactor, and A and R must be canonical and not of small order.
  strict,
  /// As OpenSSL and Go. The equation has no cofactor, and R must be canonical.
  openssl,
  /// As Zcash's ZIP 215. The equation has the cofactor, and any encoding of a point will do.
  zip215,
};
/// In the order of Rules.
inline constexpr std::array<std::string_view, 3> rule_names{"strict", "openssl", "zip215"};

/// A signature for each message. Each is read twice, and must not change meanwhile: that would reveal the
/// key.
PARCURVE_API std::vector<Bytes> sign(const PrivateKey& key, ByteStrings messages,
                                     const Options& options = {});

PARCURVE_API Verdicts verify(ByteStrings keys, ByteStrings messages, ByteStrings signatures,
                             Rules rules = Rules::strict, const Options& options = {});

}  // namespace parcurve::ed25519
