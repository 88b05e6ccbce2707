#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace parcurve::cli {

/// Sixteen characters read as hex digits at once, with no branch on any of them. One at a time, a request's
/// digits cost a thirtieth of its multiplication.
class HexBlock {
  using Characters [[gnu::vector_size(16)]] = std::uint8_t;
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;
  using Octets [[gnu::vector_size(8)]] = std::uint8_t;
  static_assert(std::endian::native == std::endian::little);

 public:
  static constexpr std::size_t size = 16;

  explicit HexBlock(const char* text) { std::memcpy(&text_, text, size); }

  bool is_hex() const {
    const auto valid = Halves(Characters(text_ - '0' < 10) | letters());
    return ~(valid[0] & valid[1]) == 0;
  }

  /// Writes size / 2 bytes.
  void read(std::uint8_t* bytes) const {
    const auto digits = Pairs((text_ & 15) + (letters() & 9));
    const Octets values = __builtin_convertvector(digits << 4 | digits >> 8, Octets);
    std::memcpy(bytes, &values, sizeof values);
  }

 private:
  Characters letters() const { return Characters((text_ | 0x20) - 'a' < 6); }

  Characters text_{};
};

}  // namespace parcurve::cli
