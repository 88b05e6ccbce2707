#pragma once

#include "parcurve/support/bytes.hpp"

namespace parcurve {

enum class Hash { sha1, sha224, sha256, sha384, sha512 };

Bytes digest(Hash hash, ByteView message);
Bytes digest(Hash hash, const Source& message);

}  // namespace parcurve
