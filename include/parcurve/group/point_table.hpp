#pragma once

#include <tuple>
#include <utility>

#include "parcurve/field/element_table.hpp"

namespace parcurve {

/// What the caller knows about the inputs of a point operation.
enum class Inputs {
  any,
  /// They and the result are finite, and the two terms of a sum differ. The operation skips its checks.
  ordinary,
};

namespace detail {

/// Entry `index` of a table of points, negated if `negative` is 1. Both are secret.
struct TableDigit {
  std::uint32_t index;
  std::uint32_t negative;
};

/// Gathers `digit(first + lane)` for every lane.
template <class F, class Digit>
std::pair<TableIndex<F>, ChoiceOf<F>> gather_digits(std::size_t first, Digit digit) {
  TableIndex<F> index;
  const auto negative = ChoiceOf<F>::from_lanes([&](std::size_t lane) {
    const TableDigit d = digit(first + lane);
    index[lane] = d.index;
    return d.negative;
  });
  return {index, negative};
}

/// Public points, read at a secret index.
template <class G>
class PointTable {
  using F = typename G::FieldType;
  using Point = typename G::Point;

 public:
  PointTable(const G& group, std::size_t entries, Inputs /*inputs*/)
      : group_(group), table_(group.field(), std::tuple_size_v<Point>, entries) {}

  void store(std::size_t entry, const Point& p) {
    for (std::size_t i = 0; i < p.size(); ++i) table_.store(i, entry, p[i]);
  }

  /// `digit(request)` gives a TableDigit.
  template <class Digit>
  void scan(Digit digit, Point& out) const {
    const auto [index, negative] = gather_digits<F>(0, digit);
    for (std::size_t i = 0; i < out.size(); ++i) table_.scan(i, index, out[i]);
    group_.negate_if(negative, out);
  }

 private:
  const G& group_;
  ElementTable<F> table_;
};

}  // namespace detail
}  // namespace parcurve
