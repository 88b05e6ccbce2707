// The sum of k_i P_i is that of 2^(w j) d_ij P_i, over signed digits d of w bits. It takes three stages, each
// of which only sums lists of points:
//
//   1. For each window j and size of digit, the points that have it: the buckets.
//   2. For each window and value of the size's low or high half, the buckets that have it.
//   3. For each bit position, the sums of stage 2 whose value has that bit.
//
// Horner's rule then joins the bits. The usual running sum over buckets costs the same two additions a
// bucket, but each of its steps waits for the last, so they could not share an inversion.
#include "engine/sum/buckets.hpp"

#include <numeric>

namespace parcurve::detail {
namespace {

constexpr PointRef nothing = ~PointRef{0};
constexpr std::size_t max_window_bits = 14;
/// A short input takes several windows at once, to have about this many terms.
constexpr std::size_t terms_at_once = std::size_t{1} << 15;

struct Term {
  std::uint32_t list;
  PointRef point;
};

std::size_t cheapest_window(std::size_t points, std::size_t scalar_bits) {
  const auto additions = [&](std::size_t bits) {
    return (scalar_bits / bits + 1) * (points + (std::size_t{1} << bits));
  };
  std::size_t best = 2;
  for (std::size_t bits = 3; bits <= max_window_bits; ++bits) {
    if (additions(bits) < additions(best)) best = bits;
  }
  return best;
}

/// Booth's digit, from -2^(bits - 1) to 2^(bits - 1), which needs no carry from the others.
std::int32_t signed_digit(const Scalar& k, std::size_t position, std::size_t bits) {
  const auto value =
      static_cast<std::int32_t>(position == 0 ? k.bits(0, bits) << 1 : k.bits(position - 1, bits + 1));
  return ((value + 1) >> 1) - (value >> bits << bits);
}

class ListSums {
 public:
  /// The sums take the records from `first_free` on.
  ListSums(PointPool& pool, std::size_t first_free)
      : pool_(pool), next_(static_cast<std::uint32_t>(first_free)) {}

  /// The sum of each list, or `nothing`. Each round adds neighbours in every list, and so halves them all.
  std::vector<PointRef> operator()(std::span<const Term> terms, std::size_t lists) {
    std::vector<std::uint32_t> starts(lists + 1);
    for (const Term& term : terms) ++starts[term.list + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> sizes(lists);
    std::vector<PointRef> points(terms.size());
    for (const Term& term : terms) points[starts[term.list] + sizes[term.list]++] = term.point;

    // A record from before this stage may be in several lists, and must not be overwritten.
    const std::uint32_t first_own = next_;
    std::vector<Addition> additions;
    additions.reserve(terms.size() / 2);
    do {
      additions.clear();
      for (std::size_t i = 0; i < lists; ++i)
        sizes[i] = halve({points.data() + starts[i], sizes[i]}, first_own, additions);
      pool_.add(additions);
    } while (!additions.empty());

    std::vector<PointRef> sums(lists);
    for (std::size_t i = 0; i < lists; ++i) sums[i] = sizes[i] != 0 ? points[starts[i]] : nothing;
    return sums;
  }

 private:
  /// Drops the infinite points, plans a sum for each pair of the rest, and gives the list's new size.
  std::uint32_t halve(std::span<PointRef> list, std::uint32_t first_own, std::vector<Addition>& additions) {
    std::uint32_t size = 0;
    PointRef waiting = nothing;
    for (const PointRef point : list) {
      if (point / 2 >= first_own && pool_.infinite[point / 2] != 0) continue;
      if (waiting == nothing) {
        waiting = point;
        continue;
      }
      const std::uint32_t sum = waiting / 2 >= first_own ? waiting / 2 : next_++;
      additions.push_back({waiting, point, sum});
      list[size++] = 2 * sum;
      waiting = nothing;
    }
    if (waiting != nothing) list[size++] = waiting;
    return size;
  }

  PointPool& pool_;
  std::uint32_t next_;
};

/// Stages 2 and 3: from the buckets of consecutive windows, a sum for each of their bits.
std::vector<PointRef> sums_by_bit(ListSums& sum_lists, std::span<const PointRef> buckets, std::size_t bits) {
  const std::size_t windows = buckets.size() >> (bits - 1);
  const std::size_t half = (bits + 1) / 2;
  std::vector<Term> terms;
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    const std::size_t window = i >> (bits - 1);
    const std::size_t size = i - (window << (bits - 1)) + 1;
    for (const std::size_t high : {0, 1}) {
      const std::size_t value = size >> (high * half) & ((1U << half) - 1);
      if (value != 0 && buckets[i] != nothing)
        terms.push_back({static_cast<std::uint32_t>((2 * window + high) << half | value), buckets[i]});
    }
  }
  const std::vector<PointRef> halves = sum_lists(terms, 2 * windows << half);
  terms.clear();
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const std::size_t lowest = (i >> (half + 1)) * bits + (i >> half & 1) * half;
    for (std::size_t bit = 0; bit < half && halves[i] != nothing; ++bit) {
      if ((i >> bit & 1) != 0) terms.push_back({static_cast<std::uint32_t>(lowest + bit), halves[i]});
    }
  }
  return sum_lists(terms, windows * bits);
}

}  // namespace

void sum_by_buckets_vartime(PointPool& pool, const Scalars& scalars) {
  const std::size_t points = pool.infinite.size();
  const std::size_t bits = cheapest_window(points, scalars.width());
  const std::size_t buckets = std::size_t{1} << (bits - 1);
  const std::size_t all_windows = scalars.width() / bits + 1;
  const std::size_t at_once = std::clamp<std::size_t>(terms_at_once / points, 1, all_windows);
  // A stage makes at most one new record for two of its terms.
  pool.reserve(points + at_once * (points / 2 + 1 + buckets + (bits << (bits + 1) / 2)));

  std::vector<Term> terms;
  terms.reserve(points * at_once);
  for (std::size_t end = all_windows; end > 0;) {
    const std::size_t windows = std::min(at_once, end);
    end -= windows;
    terms.clear();
    for (std::size_t i = 0; i < points; ++i) {
      for (std::size_t window = 0; window < windows && pool.infinite[i] == 0; ++window) {
        const std::int32_t digit = signed_digit(scalars[i], (end + window) * bits, bits);
        if (digit != 0) {
          terms.push_back({static_cast<std::uint32_t>(window * buckets + std::abs(digit) - 1),
                           static_cast<PointRef>(2 * i + (digit < 0 ? 1 : 0))});
        }
      }
    }
    ListSums sum_lists(pool, points);
    const std::vector<PointRef> by_bit = sums_by_bit(sum_lists, sum_lists(terms, windows * buckets), bits);
    for (std::size_t bit = by_bit.size(); bit-- > 0;) {
      pool.double_total();
      if (by_bit[bit] != nothing) pool.add_to_total(by_bit[bit]);
    }
  }
}

}  // namespace parcurve::detail
