#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "parcurve/support/declassify.hpp"

/// Hex for secrets. The codecs of libraries look digits up in a table, which would leak a scalar through the
/// cache. Here only which characters are hex digits is public.
namespace parcurve::detail {

/// Sixteen characters at once. One at a time, a request's digits cost a thirtieth of its multiplication.
class HexBlock {
  using Characters [[gnu::vector_size(16)]] = std::uint8_t;
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
  using Halves [[gnu::vector_size(16)]] = std::uint64_t;
  using Octets [[gnu::vector_size(8)]] = std::uint8_t;
  static constexpr bool little_endian = std::endian::native == std::endian::little;

 public:
  static constexpr std::size_t size = 16;

  /// Up to `size` characters, from `place` on, among zero digits.
  explicit HexBlock(std::string_view text, std::size_t place = 0) {
    if (text.size() == size) {
      std::memcpy(&text_, text.data(), size);
    } else {
      for (std::size_t i = 0; i < text.size(); ++i) text_[place + i] = static_cast<std::uint8_t>(text[i]);
    }
  }

  /// How many characters come before the first that is no hex digit.
  std::size_t digits() const {
    const auto valid = declassified(Halves(Characters(text_ - '0' < 10) | letters()));
    const auto count = [](std::uint64_t half) {
      return static_cast<std::size_t>(little_endian ? std::countr_one(half) : std::countl_one(half)) / 8;
    };
    return ~valid[0] != 0 ? count(valid[0]) : size / 2 + count(valid[1]);
  }

  /// Writes the last `count` of its size / 2 bytes.
  void read(std::uint8_t* bytes, std::size_t count) const {
    const auto pairs = Pairs((text_ & 15) + (letters() & 9));
    const Octets values =
        __builtin_convertvector(little_endian ? pairs << 4 | pairs >> 8 : pairs >> 4 | pairs, Octets);
    std::memcpy(bytes, reinterpret_cast<const std::uint8_t*>(&values) + size / 2 - count, count);
  }

 private:
  Characters letters() const { return Characters((text_ | 0x20) - 'a' < 6); }

  Characters text_ = Characters{} + '0';
};

/// How many hex digits the text starts with.
inline std::size_t leading_hex_digits(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t more = HexBlock::size; more == HexBlock::size && count < text.size(); count += more)
    more = HexBlock(text.substr(count, HexBlock::size)).digits();
  return std::min(count, text.size());
}

/// Writes (size + 1) / 2 bytes; an odd count of digits gets a leading zero. False if one is no hex digit.
inline bool read_hex(std::string_view text, std::uint8_t* out) {
  const auto read_block = [&](std::size_t count) {
    const HexBlock block({text.data(), count}, HexBlock::size - count);
    block.read(out, (count + 1) / 2);
    out += (count + 1) / 2;
    text.remove_prefix(count);
    return block.digits() == HexBlock::size;
  };
  bool valid = text.size() % HexBlock::size == 0 || read_block(text.size() % HexBlock::size);
  while (valid && !text.empty()) valid = read_block(HexBlock::size);
  return valid;
}

/// Writes two characters a byte.
inline void write_hex(std::span<const std::uint8_t> bytes, char* out) {
  const auto digit = [](std::uint32_t value) {
    return static_cast<char>('0' + value + (((9 - value) >> 8) & 39));
  };
  for (const std::uint8_t byte : bytes) {
    *out++ = digit(byte >> 4);
    *out++ = digit(byte & 15);
  }
}

}  // namespace parcurve::detail
