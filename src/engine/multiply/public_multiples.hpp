#pragma once

#include "parcurve/group/point_table.hpp"
#include "parcurve/scalar/signed_digits.hpp"

namespace parcurve::detail {

/// k P by the non-adjacent form of width five, for a public k and a P whose order is at least 2^order_bits.
/// Beside wnaf_vartime, it knows which operations can skip their checks.
template <class G>
typename G::Point multiple_vartime(const G& group, const Scalar& k, const typename G::Point& p,
                                   std::size_t order_bits) {
  constexpr std::size_t width = 5;
  const SignedDigits digits = naf_digits_vartime(k, width);
  if (digits.empty()) return group.infinity();
  // Multiples of P below 2^bits are finite, and differ from each other and from each other's opposites.
  const auto below = [&](std::size_t bits) { return bits < order_bits ? Inputs::ordinary : Inputs::any; };
  std::array<typename G::Point, std::size_t{1} << (width - 2)> odd{p};
  const auto step = group.twice(p, below(width));
  for (std::size_t i = 1; i < odd.size(); ++i) odd[i] = group.add(odd[i - 1], step, below(width));

  auto sum = odd[digits.back() / 2];
  for (std::size_t i = digits.size() - 1; i-- > 0;) {
    // Where a digit is added, the sum is a positive multiple of 2^width, so it exceeds the digit.
    const Inputs inputs = below(digits.size() - i + width);
    sum = group.twice(sum, inputs);
    if (digits[i] == 0) continue;
    const auto& entry = odd[std::abs(digits[i]) / 2];
    sum = group.add(sum, digits[i] > 0 ? entry : group.negate(entry), inputs);
  }
  return sum;
}

}  // namespace parcurve::detail
