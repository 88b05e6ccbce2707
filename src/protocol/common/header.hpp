#pragma once

#include "parcurve/protocol/keys.hpp"

/// The start of each of parcurve's own formats: "parcurve", a letter for the format, its version, and the
/// curve's tag.
namespace parcurve::detail {

enum class Format : std::uint8_t {
  hpke = 'H',
  elgamal = 'E',
  channel = 'C',
  masked = 'M',
  remasked = 'R',
  index = 'I'
};

inline constexpr std::size_t header_size = 18;

Bytes make_header(Format format, const Curve& curve, std::uint8_t version = 1);

struct Header {
  Format format;
  std::uint8_t version;
  ByteView curve_tag;
};

/// Throws std::invalid_argument, saying what the header is instead, unless it is one of those expected, in a
/// version that this release reads.
Header read_header(ByteView header, std::initializer_list<Format> expected);

/// The same, and it must be on this curve.
Format check_header(ByteView header, std::initializer_list<Format> expected, const Curve& curve);

/// The start of the SHA-256 of the point, by which a file names the key that it belongs to.
Bytes key_tag(const PublicKey& key);
inline constexpr std::size_t key_tag_size = 8;

/// Exactly `size` bytes. Throws std::invalid_argument if the source ends first.
Bytes read_exactly(const Source& source, std::size_t size);

}  // namespace parcurve::detail
