#pragma once

#include <string_view>

#include "parcurve/support/words.hpp"

/// The polynomial multipliers of Abukari, Baagyere and Iddrisu, "Efficient Elliptic Curve Arithmetic for
/// Lightweight Cryptographic Schemes for IoT Applications". Each gives the unreduced product, in words of one
/// bit a coefficient. Variable time.
namespace parcurve {

namespace detail {

/// A polynomial over GF(2), one bit a coefficient.
using Polynomial = std::vector<Word>;

/// Multiplies by x. The top bit must be free.
inline void shift_left_once(Polynomial& a) {
  for (std::size_t i = a.size() - 1; i > 0; --i) a[i] = a[i] << 1 | a[i - 1] >> 63;
  a[0] <<= 1;
}

/// sum += b x^(64 offset). Words of b past the end of the sum must be zero.
inline void add_at_word(Polynomial& sum, const Polynomial& b, std::size_t offset) {
  const std::size_t count = std::min(b.size(), sum.size() - offset);
  for (std::size_t i = 0; i < count; ++i) sum[offset + i] ^= b[i];
}

}  // namespace detail

/// One shift for each bit of a.
struct ShiftAndAdd {
  static constexpr std::string_view name = "shift-add";

  static std::vector<std::uint64_t> multiply(const std::vector<std::uint64_t>& a,
                                             std::vector<std::uint64_t> b) {
    b.resize(2 * a.size());
    std::vector<std::uint64_t> product(b.size());
    for (std::size_t bit = 0; bit < 64 * a.size(); ++bit, detail::shift_left_once(b)) {
      if (detail::bits_at(a, bit, 1) != 0) detail::add_at_word(product, b, 0);
    }
    return product;
  }
};

/// One shift of b for each bit of a word, shared by all the words of a.
struct RightToLeftComb {
  static constexpr std::string_view name = "comb-right";

  static std::vector<std::uint64_t> multiply(const std::vector<std::uint64_t>& a,
                                             std::vector<std::uint64_t> b) {
    b.push_back(0);
    std::vector<std::uint64_t> product(2 * a.size());
    for (std::size_t bit = 0; bit < 64; ++bit, detail::shift_left_once(b)) {
      for (std::size_t j = 0; j < a.size(); ++j) {
        if ((a[j] >> bit & 1) != 0) detail::add_at_word(product, b, j);
      }
    }
    return product;
  }
};

/// The same from the top bit down, shifting the product instead of b.
struct LeftToRightComb {
  static constexpr std::string_view name = "comb-left";

  static std::vector<std::uint64_t> multiply(const std::vector<std::uint64_t>& a,
                                             const std::vector<std::uint64_t>& b) {
    std::vector<std::uint64_t> product(2 * a.size());
    for (std::size_t bit = 64; bit-- > 0;) {
      for (std::size_t j = 0; j < a.size(); ++j) {
        if ((a[j] >> bit & 1) != 0) detail::add_at_word(product, b, j);
      }
      if (bit != 0) detail::shift_left_once(product);
    }
    return product;
  }
};

}  // namespace parcurve
