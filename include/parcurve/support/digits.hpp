#pragma once

#include "parcurve/support/bytes.hpp"
#include "parcurve/support/choice.hpp"

/// Secret numbers as text, in hex and in decimal. No branch or address depends on a digit's value.
namespace parcurve::support {

using detail::leading_hex_digits;
using detail::read_hex;
using detail::write_hex;

/// Enough for the largest order, of 8,192 bits. Converting takes time that grows with the square of the
/// length.
inline constexpr std::size_t max_decimal_digits = 2500;

/// A secret 1 or 0, for text that is all hex digits.
inline std::uint32_t has_letter(std::string_view digits) {
  std::uint32_t bits = 0;
  for (const char c : digits) bits |= static_cast<std::uint8_t>(c);
  return bits >> 6 & 1;
}

/// Appends the number as big-endian bytes. Gives how many, or 0 if the text is not decimal.
inline std::size_t append_decimal(std::string_view digits, Bytes& bytes) {
  if (digits.empty() || digits.size() > max_decimal_digits ||
      detail::leading_hex_digits(digits) != digits.size() || detail::declassified(has_letter(digits)) != 0)
    return 0;
  // A digit holds less than 5/12 of a byte.
  const std::size_t size = digits.size() * 5 / 12 + 1;
  bytes.resize(bytes.size() + size);
  const std::span<std::uint8_t> number = std::span(bytes).last(size);
  // A byte times 10^16 still fits a word.
  for (std::size_t at = 0; at < digits.size(); at += 16) {
    std::uint64_t scale = 1;
    std::uint64_t carry = 0;
    for (const char c : digits.substr(at, 16)) {
      scale *= 10;
      carry = 10 * carry + (c & 15);
    }
    for (std::size_t i = size; i-- > 0; carry >>= 8)
      number[i] = static_cast<std::uint8_t>(carry += number[i] * scale);
  }
  return size;
}

/// Watches the first scalars of an input that is read as hex, for signs that it is decimal.
class DecimalSigns {
 public:
  /// The digits are hex, after any 0x.
  void look_at(std::string_view digits, bool has_0x) {
    if (seen_ >= most_seen) return;
    seen_ = has_0x ? most_seen : seen_ + 1;
    letters_ |= has_letter(digits) | (has_0x ? 1 : 0);
    std::uint32_t started = 0;
    std::uint32_t significant = 0;
    for (const char c : digits)
      significant += started |= detail::nonzero_bit(static_cast<std::uint32_t>(c ^ '0'));
    const auto is_above = [&](std::uint32_t length) { return (length - significant) >> 31; };
    weight_ += (digit_weight * significant & (0 - is_above(short_length))) + is_above(1);
  }

  /// Whether hex would hardly have had no letter. Only this verdict is revealed.
  bool are_clear() const {
    return detail::declassified((letters_ ^ 1) & (most_by_chance - weight_) >> 31) != 0;
  }

 private:
  static constexpr std::size_t most_seen = 1024;
  /// Short scalars, such as 10 or 1000, are typed and not drawn, so each weighs 1, and one digit alone
  /// nothing.
  static constexpr std::uint32_t short_length = 6;
  /// That of each digit of a longer scalar.
  static constexpr std::uint32_t digit_weight = 16;
  /// Random hex has 18 digits with no letter once in 4,700 times.
  static constexpr std::uint32_t most_by_chance = 18 * digit_weight - 1;

  std::size_t seen_ = 0;
  std::uint32_t letters_ = 0;
  std::uint32_t weight_ = 0;
};

}  // namespace parcurve::support
