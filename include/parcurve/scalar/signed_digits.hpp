#pragma once

#include <vector>

#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

/// k as the sum of digit[i] 2^i, with a last digit that is not zero.
using SignedDigits = std::vector<int>;

inline SignedDigits binary_digits_vartime(const Scalar& k) {
  SignedDigits digits(k.length_vartime());
  for (std::size_t i = 0; i < digits.size(); ++i) digits[i] = static_cast<int>(k.bits(i));
  return digits;
}

/// The non-adjacent form: digits are zero or odd and below 2^(width - 1) in size, and of any `width` in a row
/// at most one is not zero.
inline SignedDigits naf_digits_vartime(const Scalar& k, std::size_t width) {
  if (width < 2 || width > 16) throw std::invalid_argument("the width of a NAF must be 2 to 16");
  SignedDigits digits;
  const std::size_t length = k.length_vartime();
  std::uint32_t carry = 0;
  for (std::size_t position = 0; position < length || carry != 0;) {
    if (k.bits(position) == carry) {
      ++position;
      continue;
    }
    const std::uint32_t value = k.bits(position, width) + carry;
    carry = value >> (width - 1);
    digits.resize(position);
    digits.push_back(static_cast<int>(value) - static_cast<int>(carry << width));
    position += width;
  }
  return digits;
}

}  // namespace parcurve::detail
