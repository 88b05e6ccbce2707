#pragma once

#include "parcurve/support/byte_strings.hpp"
#include "parcurve/support/export.hpp"

namespace parcurve {

enum class Hash { sha1, sha224, sha256, sha384, sha512, sha3_224, sha3_256, sha3_384, sha3_512 };

PARCURVE_API Bytes digest(Hash hash, ByteView message);
PARCURVE_API Bytes digest(Hash hash, const Source& message);

/// The digest of `prefix` and then each message, back to back. `threads` is as in Options.
PARCURVE_API Bytes digest_batch(Hash hash, ByteStrings messages, ByteView prefix = {},
                                std::size_t threads = 0);
/// The HMAC of each message under its key, back to back. One key pairs with every message, or one message
/// with every key; other counts that differ throw std::invalid_argument.
PARCURVE_API Bytes hmac_batch(Hash hash, ByteStrings keys, ByteStrings messages, std::size_t threads = 0);

}  // namespace parcurve
