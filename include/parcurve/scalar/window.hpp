#pragma once

#include "parcurve/group/point_table.hpp"
#include "parcurve/scalar/scalar.hpp"
#include "parcurve/support/team.hpp"

namespace parcurve {

namespace detail {

inline constexpr std::size_t window_width = 5;

/// The digit of k | 1 that covers `width` bits from `position`, when each digit is odd: the bits of
/// (k >> 1) + 2^(k's width - 1), each read as +1 or -1. The index is that of |digit| among 1, 3, 5, ...
inline TableDigit odd_digit(const Scalar& k, std::size_t position, std::size_t width, bool top) {
  const std::uint32_t bits = k.bits(position + 1, width);
  const std::uint32_t negative = top ? 0 : (bits >> (width - 1)) ^ 1;
  return {(bits ^ (0 - negative)) & ((1U << (width - 1)) - 1), negative};
}

/// P, 3P, ..., (2 entries - 1) P.
template <class G>
PointTable<G> odd_multiples(const G& group, const typename G::Point& p, std::size_t entries, Inputs inputs) {
  PointTable<G> table(group, entries, inputs);
  const auto doubled = group.twice(p, inputs);
  auto multiple = p;
  for (std::size_t entry = 0; entry < entries; ++entry) {
    if (entry > 0) multiple = group.add(std::move(multiple), doubled, inputs);
    table.store(entry, multiple);
  }
  return table;
}

}  // namespace detail

/// k P by signed odd windows, in constant time if the group's field is. Exact for every k and P.
///
/// `order_bits` is a promise that P's order is at least 2^order_bits. No step can meet an exceptional case
/// while the multiple so far is below the order, so those steps skip the checks.
template <class G, class P>
typename G::Point window(const G& group, const Scalars& k, const P& point, std::size_t order_bits = 0) {
  constexpr std::size_t width = detail::window_width;
  const auto inputs_below = [&](std::size_t bits) {
    return std::max(bits, width + 1) < order_bits ? Inputs::ordinary : Inputs::any;
  };
  return detail::on_team(group, [&] {
    const typename G::Point& p = group.from_affine(point);
    const auto table = detail::odd_multiples(group, p, std::size_t{1} << (width - 1), inputs_below(width));

    // The short window comes last, which saves the doublings that it would waste at the top.
    auto sum = p;
    auto entry = p;
    for (std::size_t end = k.width(); end > 0;) {
      const bool top = end == k.width();
      const std::size_t bits = std::min(width, end);
      end -= bits;
      table.scan([&](std::size_t request) { return detail::odd_digit(k[request], end, bits, top); },
                 top ? sum : entry);
      if (top) continue;
      const Inputs inputs = inputs_below(k.width() - end);
      for (std::size_t i = 0; i < bits; ++i) sum = group.twice(std::move(sum), inputs);
      sum = group.add(std::move(sum), entry, inputs);
    }
    const auto even = group.choose([&](std::size_t request) { return k[request].bits(0) ^ 1; });
    group.assign_if(even, sum, group.add(sum, group.negate(p)));
    return sum;
  });
}

}  // namespace parcurve
