#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "parcurve/support/secret.hpp"

namespace parcurve {

/// Wiped when released, since a product is often a shared secret.
using Bytes = SecretVector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Fills the start of the buffer and says how much. Zero means the end.
using Source = std::function<std::size_t(std::span<std::uint8_t> buffer)>;
using Sink = std::function<void(ByteView)>;

/// Both refer to their bytes, which must outlive them.
inline Source source_of(ByteView bytes) {
  return [bytes](std::span<std::uint8_t> buffer) mutable {
    const std::size_t count = std::min(buffer.size(), bytes.size());
    std::copy_n(bytes.begin(), count, buffer.begin());
    bytes = bytes.subspan(count);
    return count;
  };
}
inline Sink sink_into(Bytes& bytes) {
  return [&bytes](ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); };
}

namespace detail {

// The hex codecs of libraries look digits up in a table, which would leak a scalar through the cache.

/// The digit's value, or above 15 if it is no hex digit.
inline std::uint32_t hex_value(char character) {
  const std::uint32_t code = static_cast<unsigned char>(character);
  const std::uint32_t digit = (code - '0') & 0xff;
  const std::uint32_t letter = ((code | 0x20) - 'a') & 0xff;
  const std::uint32_t is_digit = 0 - ((digit - 10) >> 31);
  const std::uint32_t is_letter = 0 - ((letter - 6) >> 31);
  return (digit & is_digit) | ((letter + 10) & is_letter) | (16 & ~(is_digit | is_letter));
}

/// Writes (size + 1) / 2 bytes; an odd count of digits gets a leading zero. False if one is no hex digit.
inline bool read_hex(std::string_view text, std::uint8_t* out) {
  std::uint32_t seen = 0;
  const std::size_t odd = text.size() % 2;
  if (odd != 0) *out++ = static_cast<std::uint8_t>(seen = hex_value(text[0]));
  const char* pairs = text.data() + odd;
  const std::size_t count = text.size() / 2;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t high = hex_value(pairs[2 * i]);
    const std::uint32_t low = hex_value(pairs[2 * i + 1]);
    seen |= high | low;
    out[i] = static_cast<std::uint8_t>(high << 4 | low);
  }
  return seen < 16;
}

/// Writes two characters a byte.
inline void write_hex(ByteView bytes, char* out) {
  const auto digit = [](std::uint32_t value) {
    return static_cast<char>('0' + value + (((9 - value) >> 8) & 39));
  };
  for (const std::uint8_t byte : bytes) {
    *out++ = digit(byte >> 4);
    *out++ = digit(byte & 15);
  }
}

}  // namespace detail

/// Lower case, two digits a byte, with no branch or address that depends on the bytes.
inline std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size(), '0');
  detail::write_hex(bytes, text.data());
  return text;
}

/// Either case; an odd count of digits gets a leading zero. Throws std::invalid_argument for anything else.
inline Bytes from_hex(std::string_view text) {
  Bytes bytes((text.size() + 1) / 2);
  if (!detail::read_hex(text, bytes.data())) throw std::invalid_argument("the text is not hexadecimal");
  return bytes;
}

}  // namespace parcurve
