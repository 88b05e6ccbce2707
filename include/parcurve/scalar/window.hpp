#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/digit_table.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

namespace detail {

inline constexpr std::size_t window_width = 5;
/// A digit and its sign are packed in a byte.
inline constexpr std::size_t max_window_width = 8;

/// The digit for `width` bits, each read as +1 or -1. The index is that of |digit| among 1, 3, 5, ...
inline TableDigit odd_digit_of(std::uint32_t bits, std::size_t width, bool top) {
  const std::uint32_t negative = top ? 0 : (~bits >> (width - 1)) & 1;
  return {(bits ^ (0 - negative)) & ((1U << (width - 1)) - 1), negative};
}

/// The digit of k | 1 that covers `width` bits from `position`, when each digit is odd: it reads the bits of
/// (k >> 1) + 2^(k's width - 1).
inline TableDigit odd_digit(const Scalar& k, std::size_t position, std::size_t width, bool top) {
  return odd_digit_of(k.bits(position + 1, width), width, top);
}

/// Every digit of each scalar, from the top. The short window comes last, which saves the doublings that it
/// would waste at the top. The top window is `lead` bits narrower than the others.
inline DigitTable odd_digits(const Scalars& k, std::size_t width, std::size_t digit_bits,
                             std::size_t lead = 0) {
  DigitTable digits(divide_up(width + lead, digit_bits), k.size());
  const auto bits_below = [&](std::size_t end) {
    return std::min(end, end == width ? digit_bits - lead : digit_bits);
  };
  if (k.size() == 1) {
    std::uint8_t* digit = digits.row(0);
    for (std::size_t end = width, bits = 0; end > 0; end -= bits) {
      bits = bits_below(end);
      *digit++ = packed(odd_digit(k[0], end - bits, bits, end == width));
    }
    return digits;
  }
  // A block of scalars fills whole cache lines of the table, and its digits are cut from 32 bits of each.
  constexpr std::size_t block = 64;
  std::array<std::uint32_t, block> pieces{};
  for (std::size_t first = 0; first < k.size(); first += block) {
    const std::size_t count = std::min(block, k.size() - first);
    for (std::size_t end = width, piece = width, place = 0; end > 0; ++place) {
      const std::size_t bits = bits_below(end);
      if (piece > end - bits) {
        piece = end - std::min<std::size_t>(end, 32);
        for (std::size_t i = 0; i < count; ++i) pieces[i] = k[first + i].bits(piece + 1, 32);
      }
      end -= bits;
      // The whole block is cut, since compilers vectorise only a loop of a fixed length.
      std::array<std::uint8_t, block> row;
      const auto shift = static_cast<std::uint32_t>(end - piece);
      const std::uint32_t top = place == 0 ? 1U << (bits - 1) : 0;
      for (std::size_t i = 0; i < block; ++i)
        row[i] = packed(odd_digit_of(pieces[i] >> shift | top, bits, false));
      std::copy_n(row.begin(), count, digits.row(place) + first);
    }
  }
  return digits;
}

/// P, 3P, ..., (2 entries - 1) P.
template <class G>
PointTable<G> odd_multiples(const G& group, const typename G::Point& p, std::size_t entries, Inputs inputs) {
  PointTable<G> table(group, entries, inputs);
  const auto step = group.twice(p, inputs);
  auto multiple = p;
  for (std::size_t entry = 0; entry < entries; ++entry) {
    if (entry > 0) multiple = group.add(std::move(multiple), step, inputs);
    table.store(entry, multiple);
  }
  return table;
}

/// 2^count P, for a count of 1 or more. Each doubling is made where the next one reads it, which saves
/// copies.
template <class G, class InputsAt>
typename G::Point doubled(const G& group, typename G::Point&& p, std::size_t count,
                          const InputsAt& inputs_at) {
  if (count == 1) return group.twice(std::move(p), inputs_at(1));
  return group.twice(detail::doubled(group, std::move(p), count - 1, inputs_at), inputs_at(count));
}

/// How many bits the windows of part j end ahead of the last part's. Where a doubling and an addition cost
/// less together, this gives each addition a doubling of its own. There are at most four parts.
template <class G>
constexpr std::size_t lead_of(std::size_t j, std::size_t parts) {
  return FusedSteps<G>::has_twice_plus && !FusedSteps<G>::has_doubling_runs ? parts - 1 - j : 0;
}

/// The sum of parts[j] map(j, P), where map(j, point) applies a homomorphism to x in place, or nothing if j
/// is first in its run. The parts have one width, and share their doublings. Each of the points in turn is
/// the P of an equal run of parts, which share its table.
///
/// A `start` is added to the first part's top window, so it is then doubled for each bit below that.
template <class G, class Map>
typename G::Point sum_windows(const G& group, std::span<const Scalars> parts,
                              std::span<const typename G::Point> points, std::size_t order_bits, Map map,
                              std::size_t digit_bits = window_width,
                              const typename G::Point* start = nullptr) {
  const std::size_t width = parts[0].width();
  const auto inputs_below = [&](std::size_t bits) {
    return std::max(bits, digit_bits + 1) < order_bits ? Inputs::ordinary : Inputs::any;
  };
  const std::size_t run = parts.size() / points.size();
  std::vector<PointTable<G>> tables;
  tables.reserve(points.size());
  for (const auto& p : points)
    tables.push_back(odd_multiples(group, p, std::size_t{1} << (digit_bits - 1), inputs_below(digit_bits)));

  std::vector<DigitTable> digits;
  digits.reserve(parts.size());
  for (std::size_t j = 0; j < parts.size(); ++j)
    digits.push_back(odd_digits(parts[j], width, digit_bits, lead_of<G>(j, parts.size())));

  auto sum = points[0];
  auto entry = points[0];
  const std::size_t first_lead = lead_of<G>(0, parts.size());
  // The sum has the bits from here up.
  std::size_t reached = width - std::min(width, digit_bits - first_lead);
  for (std::size_t place = 0; place * digit_bits < width + first_lead; ++place) {
    for (std::size_t j = 0; j < parts.size(); ++j) {
      const std::size_t padded = width + lead_of<G>(j, parts.size());
      if (place * digit_bits >= padded) break;
      const std::size_t end = padded - std::min(padded, (place + 1) * digit_bits);
      const std::size_t before = std::exchange(reached, end);
      const Inputs inputs = inputs_below(width - end);
      // All but the last doubling, which goes with the addition.
      std::size_t doublings = before > end ? before - end - 1 : 0;
      if constexpr (FusedSteps<G>::has_doubling_runs) {
        if (inputs == Inputs::ordinary)
          sum = FusedSteps<G>::doubling_run(group, std::move(sum), std::exchange(doublings, 0));
      }
      const auto inputs_at = [&](std::size_t i) { return inputs_below(width - before + i); };
      if (doublings != 0) sum = detail::doubled(group, std::move(sum), doublings, inputs_at);
      if constexpr (FusedSteps<G>::has_twice_plus) {
        // (S + Q) + S is ordinary only if S is not Q or -Q. After a full window it is even, and with several
        // parts it holds a multiple of another's point.
        if (before > end && inputs == Inputs::ordinary && (before - end == digit_bits || first_lead != 0)) {
          const typename FusedSteps<G>::Change change = [&](auto& member) { map(j, member); };
          sum = FusedSteps<G>::twice_plus(group, std::move(sum), tables[j / run], digits[j][place], entry,
                                          j % run != 0 ? change : nullptr);
          continue;
        }
      }
      const bool is_first = place == 0 && j == 0;
      auto& out = is_first ? sum : entry;
      tables[j / run].scan(digits[j][place], out);
      map(j, out);
      if (before > end) sum = group.twice(std::move(sum), inputs);
      if (!is_first || start != nullptr) sum = group.add(std::move(sum), is_first ? *start : entry, inputs);
    }
  }
  for (std::size_t j = 0; j < parts.size(); ++j) {
    entry = group.negate(points[j / run]);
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
///
/// A window has `width` bits, from 2 to 8, and the table 2^(width - 1) points.
template <SelectingGroup G, class P>
typename G::Point window(const G& group, const Scalars& k, const P& point, std::size_t order_bits = 0,
                         std::size_t width = detail::window_width) {
  if (width < 2 || width > detail::max_window_width)
    throw std::invalid_argument("the width of a window must be 2 to 8");
  return detail::on_team(group, [&] {
    const typename G::Point& p = group.from_affine(point);
    const auto unmapped = [](std::size_t /*part*/, auto& /*p*/) {};
    return detail::sum_windows(group, {&k, 1}, {&p, 1}, order_bits, unmapped, width);
  });
}

}  // namespace parcurve
