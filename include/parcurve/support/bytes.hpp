#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "parcurve/support/hex.hpp"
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

namespace detail {

/// It has a name so that the library can find it in a Source, and pass over bytes that it does not need.
struct ViewSource {
  std::size_t operator()(std::span<std::uint8_t> buffer) const {
    const std::size_t count = std::min(buffer.size(), rest.size());
    std::copy_n(rest.begin(), count, buffer.begin());
    rest = rest.subspan(count);
    return count;
  }

  mutable ByteView rest;
};

}  // namespace detail

/// Both refer to their bytes, which must outlive them.
inline Source source_of(ByteView bytes) { return detail::ViewSource{bytes}; }
inline Sink sink_into(Bytes& bytes) {
  return [&bytes](ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); };
}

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
