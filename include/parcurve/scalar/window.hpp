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

/// 2P + Q. A group may do it as (P + Q) + P. That is ordinary only after a full window, where P is an even
/// multiple and so is not Q or -Q.
template <class G>
typename G::Point twice_plus(const G& group, typename G::Point p, const typename G::Point& q, Inputs inputs,
                             bool full_window) {
  if constexpr (requires { group.twice_plus_ordinary(p, q); }) {
    if (inputs == Inputs::ordinary && full_window) return group.twice_plus_ordinary(std::move(p), q);
  }
  return group.add(group.twice(std::move(p), inputs), q, inputs);
}

/// The sum of parts[j] map(j, P), where map(j, point) applies a homomorphism in place. The parts have one
/// width, and share their doublings and their table.
template <class G, class Map>
typename G::Point sum_windows(const G& group, std::span<const Scalars> parts, const typename G::Point& p,
                              std::size_t order_bits, Map map, std::size_t digit_bits = window_width) {
  const std::size_t width = parts[0].width();
  const auto inputs_below = [&](std::size_t bits) {
    return std::max(bits, digit_bits + 1) < order_bits ? Inputs::ordinary : Inputs::any;
  };
  const auto table = odd_multiples(group, p, std::size_t{1} << (digit_bits - 1), inputs_below(digit_bits));

  // The short window comes last, which saves the doublings that it would waste at the top.
  auto sum = p;
  auto entry = p;
  for (std::size_t end = width; end > 0;) {
    const bool top = end == width;
    const std::size_t bits = std::min(digit_bits, end);
    end -= bits;
    const Inputs inputs = inputs_below(width - end);
    for (std::size_t i = 1; i < bits && !top; ++i) sum = group.twice(std::move(sum), inputs);
    for (std::size_t j = 0; j < parts.size(); ++j) {
      auto& out = top && j == 0 ? sum : entry;
      table.scan([&](std::size_t request) { return odd_digit(parts[j][request], end, bits, top); }, out);
      map(j, out);
      if (j > 0) sum = group.add(std::move(sum), entry, inputs);
      if (j == 0 && !top) sum = twice_plus(group, std::move(sum), entry, inputs, bits == digit_bits);
    }
  }
  for (std::size_t j = 0; j < parts.size(); ++j) {
    entry = group.negate(p);
    map(j, entry);
    group.assign_if(group.choose([&](std::size_t request) { return parts[j][request].bits(0) ^ 1; }), sum,
                    group.add(sum, entry));
  }
  return sum;
}

}  // namespace detail

/// k P by signed odd windows, in constant time if the group's field is. Exact for every k and P.
///
/// `order_bits` is a promise that P's order is at least 2^order_bits. No step can meet an exceptional case
/// while the multiple so far is below the order, so those steps skip the checks.
template <class G, class P>
typename G::Point window(const G& group, const Scalars& k, const P& point, std::size_t order_bits = 0) {
  return detail::on_team(group, [&] {
    return detail::sum_windows(group, {&k, 1}, group.from_affine(point), order_bits,
                               [](std::size_t /*part*/, auto& /*p*/) {});
  });
}

}  // namespace parcurve
