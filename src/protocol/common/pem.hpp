#pragma once

#include <vector>

#include "parcurve/support/bytes.hpp"

/// PEM (RFC 7468) on libcrypto's base64 of whole blocks. Its PEM functions free a buffer that holds up to a
/// line of the key, unwiped.
namespace parcurve::detail {

struct PemBlock {
  std::string label;
  bool encrypted;
  Bytes content;
  /// For an encrypted block, what its DEK-Info header says: the cipher, a comma and the IV.
  std::string cipher{};
};

/// The blocks up to the first damaged one. Text around them is ignored.
std::vector<PemBlock> read_pem(ByteView file);
Bytes write_pem(std::string_view label, ByteView content);

}  // namespace parcurve::detail
