#pragma once

#include "parcurve/support/bytes.hpp"
#include "parcurve/support/export.hpp"

namespace parcurve {

enum class Hash { sha1, sha224, sha256, sha384, sha512, sha3_224, sha3_256, sha3_384, sha3_512 };

PARCURVE_API Bytes digest(Hash hash, ByteView message);
PARCURVE_API Bytes digest(Hash hash, const Source& message);

}  // namespace parcurve
