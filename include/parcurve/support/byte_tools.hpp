#pragma once

#include "parcurve/support/bytes.hpp"
#include "parcurve/support/text.hpp"

/// Helpers that build and read binary messages.
namespace parcurve::support {

inline Bytes concatenated(std::initializer_list<ByteView> pieces) {
  Bytes whole;
  for (const ByteView piece : pieces) whole.insert(whole.end(), piece.begin(), piece.end());
  return whole;
}

inline Bytes big_endian(std::uint64_t value, std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = size; i-- > 0; value >>= 8) bytes[i] = static_cast<std::uint8_t>(value);
  return bytes;
}

/// Takes up to 8 bytes.
inline std::uint64_t from_big_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

/// Fills the buffer unless the source ends first, and says how much it got.
inline std::size_t read_fully(const Source& source, std::span<std::uint8_t> buffer) {
  std::size_t total = 0;
  for (std::size_t count = 1; count != 0 && total < buffer.size(); total += count)
    count = source(buffer.subspan(total));
  return total;
}

/// A Source over a file. The library finds it inside a Source, and then skips the bytes that it does not
/// need, and checks a whole file before it works on any of it.
struct SeekingSource {
  std::size_t operator()(std::span<std::uint8_t> buffer) const { return read(buffer); }

  Source read;
  /// Passes over `count` bytes, or all that are left, and says how many.
  std::function<std::uint64_t(std::uint64_t count)> seek;
  /// Gives a second reader of what is left, which does not move this one. It may be empty.
  std::function<Source()> fork{};
};

}  // namespace parcurve::support
