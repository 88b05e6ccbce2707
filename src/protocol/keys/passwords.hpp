#pragma once

#include <optional>

#include "protocol/common/pem.hpp"

/// Private keys under a password, by libcrypto's password-based ciphers.
namespace parcurve::detail {

/// The DER inside an EncryptedPrivateKeyInfo, or inside a PEM block with RFC 1421's headers. Nothing if the
/// password is wrong. Throws std::invalid_argument if the cipher is unknown or asks for too much work.
std::optional<Bytes> unlock_key(const PemBlock& block, ByteView password);

/// An EncryptedPrivateKeyInfo, by PBKDF2 with HMAC-SHA-256 and then AES-256-CBC.
Bytes lock_key(ByteView pkcs8, ByteView password);

}  // namespace parcurve::detail
