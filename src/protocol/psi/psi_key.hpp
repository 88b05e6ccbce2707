#pragma once

#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"

/// What PSI derives from a private key. Remasking multiplies any point that the other party sends, so by the
/// key itself it would answer for ECDH, and open HPKE files. docs/formats.md has the derivation.
namespace parcurve::detail {

/// In the curve's byte order.
Bytes psi_scalar(const PrivateKey& key);

/// How a file names the scalar that was used: the key's tag if it was the key itself, and otherwise that with
/// every bit flipped. So two files show if they differ only in that.
Bytes psi_tag(const PrivateKey& key, bool raw_key = false);
Bytes flipped(Bytes tag);

/// A *label* is the first half of an identifier's digest, encrypted. Its owner finds a row by it, and to
/// anyone else it looks random. Unlike an HMAC it decrypts, so a row waits to be sorted in 32 bytes and
/// not 48.
using Label = BlockCipher::Block;
BlockCipher label_cipher(const PrivateKey& key, BlockCipher::Direction direction);

}  // namespace parcurve::detail
