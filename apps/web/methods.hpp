#pragma once

#include "parcurve/protocol/encryption.hpp"
#include "web/message.hpp"

/// The methods that the page asks for, as Options.
namespace parcurve::web {

/// The page's scalars are for study, so they are declared public where a part needs that, and only there.
Options public_where_needed(const Curve& curve, Options options);

/// From the request's `algorithm`, `coordinates`, `executor` and `threads`, any of which may be absent.
Options encryption_options(const Curve& curve, const Message& request);

/// Nothing can interrupt a call, so this throws std::invalid_argument if a short trial shows that named parts
/// would take too long over so many of ElGamal's multiplications.
void refuse_slow_elgamal(const PublicKey& key, const Options& options, std::size_t multiplications);

}  // namespace parcurve::web
