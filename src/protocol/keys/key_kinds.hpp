#pragma once

#include "protocol/common/der.hpp"

/// Telling what a key file holds, with no arithmetic.
namespace parcurve::detail {

inline constexpr std::size_t max_key_file_bytes = std::size_t{1} << 20;

/// The private ones come first.
enum class KeyKind {
  pkcs8,
  sec1,
  encrypted,
  pkcs12,
  other_private_key,
  public_key,
  certificate,
  request,
  pkcs7,
  other_public_key,
  unknown,
};

/// By the tags of the first fields, which tell the structures apart.
KeyKind kind_of_key(ByteView der);

/// For a file that holds no PEM block and no DER that is known: what it looks like, and how to convert it. It
/// repeats none of the file.
std::string describe_foreign_key(ByteView file);

}  // namespace parcurve::detail
