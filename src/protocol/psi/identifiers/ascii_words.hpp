#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

/// ASCII text, eight characters at a time. A later run of set intersection has little curve arithmetic, so
/// reading identifiers is most of its time.
namespace parcurve::detail {

/// A word with this in every byte.
constexpr std::uint64_t in_every_byte(unsigned value) { return 0x0101010101010101 * std::uint64_t{value}; }

/// The top bit of each byte that is from `first` to `last`. Every byte must be ASCII.
constexpr std::uint64_t bytes_within(std::uint64_t word, char first, char last) {
  return (word + in_every_byte(0x80 - first)) & ~(word + in_every_byte(0x7f - last)) & in_every_byte(0x80);
}

/// Calls visit(offset, word) for words that cover a text of at least eight characters. The last two may
/// overlap.
template <class Visit>
[[gnu::always_inline]] inline void for_each_word(std::string_view text, const Visit& visit) {
  for (std::size_t next = 0; next < text.size(); next += 8) {
    const std::size_t at = std::min(next, text.size() - 8);
    std::uint64_t word = 0;
    std::memcpy(&word, &text[at], sizeof word);
    visit(at, word);
  }
}

/// Whether every character is from `first` to `last`, which are ASCII.
inline bool all_within(std::string_view text, char first, char last) {
  if (text.size() < 8)
    return std::ranges::all_of(text, [=](unsigned char c) { return c >= first && c <= last; });
  std::uint64_t inside = in_every_byte(0x80);
  for_each_word(text, [&](std::size_t /*at*/, std::uint64_t word) {
    inside &= ~word & bytes_within(word, first, last);
  });
  return inside == in_every_byte(0x80);
}

}  // namespace parcurve::detail
