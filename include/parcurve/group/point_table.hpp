#pragma once

#include <cstring>
#include <tuple>
#include <utility>

#include "parcurve/field/element_table.hpp"
#include "parcurve/support/secret.hpp"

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

inline std::uint8_t packed(TableDigit digit) {
  return static_cast<std::uint8_t>(digit.index << 1 | digit.negative);
}

/// One packed digit for each request. Requests past the last digit use the last.
struct DigitRow {
  std::span<const std::uint8_t> bytes;

  TableDigit operator()(std::size_t request) const {
    const std::uint32_t byte = bytes[std::min(request, bytes.size() - 1)];
    return {byte >> 1, byte & 1};
  }
};

/// Gathers `digit(first + lane)` for every lane.
template <class F, class Digit>
TableDigits<F> gather_digits(std::size_t first, Digit digit) {
  TableDigits<F> digits;
  if constexpr (std::is_same_v<Digit, DigitRow>) {
    if (first + F::lanes <= digit.bytes.size()) {
      std::memcpy(digits.data(), &digit.bytes[first], F::lanes);
      return digits;
    }
    if (first + 1 >= digit.bytes.size()) {
      digits.fill(digit.bytes.back());
      return digits;
    }
  }
  for (std::size_t lane = 0; lane < F::lanes; ++lane) digits[lane] = packed(digit(first + lane));
  return digits;
}

template <class F>
ChoiceOf<F> negative(const TableDigits<F>& digits) {
  return ChoiceOf<F>::from_lanes([&](std::size_t lane) { return digits[lane] & 1; });
}

/// Points, read at a secret index by touching them all. This one needs only a SelectingGroup.
template <class G>
class PointTable {
  using Point = typename G::Point;

 public:
  /// The group must outlive the table.
  PointTable(const G& group, std::size_t entries, Inputs /*inputs*/) : group_(group), points_(entries) {}

  void store(std::size_t entry, const Point& p) { points_[entry] = p; }

  /// `digit(request)` gives a TableDigit.
  template <class Digit>
  void scan(Digit digit, Point& out) const {
    out = scan_values([&](std::size_t entry) -> auto& { return points_[entry]; }, points_.size(),
                      [&](auto is_wanted, Point& target, const Point& source) {
                        const auto bit = [&](std::size_t request) { return is_wanted(digit(request).index); };
                        group_.assign_if(group_.choose(bit), target, source);
                      });
    group_.assign_if(group_.choose([&](std::size_t request) { return digit(request).negative; }), out,
                     group_.negate(out));
  }

 private:
  const G& group_;
  SecretVector<Point> points_;
};

/// Steps of the window method that a group does faster than its plain operations would. BatchGroup
/// specialises this, with the members that it says it has.
template <class G>
struct FusedSteps {
  static constexpr bool has_doubling_runs = false;
  static constexpr bool has_twice_plus = false;
};

template <class G>
concept HasArrayPoints =
    std::same_as<typename G::Point,
                 std::array<ElementOf<typename G::FieldType>, std::tuple_size<typename G::Point>::value>>;

/// A table for each coordinate, which the field's own scan can read.
template <HasArrayPoints G>
class PointTable<G> {
  using F = typename G::FieldType;
  using Point = typename G::Point;

 public:
  PointTable(const G& group, std::size_t entries, Inputs /*inputs*/)
      : group_(group), table_(group.field(), std::tuple_size_v<Point>, entries) {}

  void store(std::size_t entry, const Point& p) {
    for (std::size_t i = 0; i < p.size(); ++i) table_.store(i, entry, p[i]);
  }

  template <class Digit>
  void scan(Digit digit, Point& out) const {
    const auto digits = gather_digits<F>(0, digit);
    for (std::size_t i = 0; i < out.size(); ++i) table_.scan(i, digits, out[i]);
    group_.negate_if(negative<F>(digits), out);
  }

 private:
  const G& group_;
  ElementTable<F> table_;
};

}  // namespace detail
}  // namespace parcurve
