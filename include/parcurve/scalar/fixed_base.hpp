#pragma once

#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/window.hpp"

namespace parcurve {

/// Tables for one point P, so that k P takes one addition for every five bits and no doubling. Constant time
/// if the group's field is.
template <SelectingGroup G>
class FixedBase {
  using Point = typename G::Point;
  static constexpr std::size_t window_width = detail::window_width;

 public:
  /// For scalars of up to `width` bits. `order_bits` is as for `window`. The group must outlive the tables.
  template <class P>
  FixedBase(const G& group, const P& p, std::size_t width, std::size_t order_bits = 0)
      : group_(group), width_(std::max<std::size_t>(width, 1)), order_bits_(order_bits) {
    Point power = group.from_affine(p);
    for (std::size_t position = 0; position < width_; position += window_width) {
      tables_.push_back(
          detail::odd_multiples(group, power, std::size_t{1} << (window_width - 1), Inputs::any));
      for (std::size_t i = 0; i < window_width; ++i) power = group.twice(power);
    }
  }

  Point multiply(const Scalars& k) const {
    if (k.width() > width_) throw std::invalid_argument("the scalar is wider than the fixed-base tables");
    Point sum;
    Point entry;
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      const std::size_t position = i * window_width;
      const std::size_t bits = std::min(window_width, width_ - position);
      const bool top = i + 1 == tables_.size();
      tables_[i].scan([&](std::size_t request) { return detail::odd_digit(k[request], position, bits, top); },
                      i == 0 ? sum : entry);
      // The sum so far is odd and smaller than the entry, so below the order neither cancels or equals the
      // other.
      if (i > 0)
        sum =
            group_.add(std::move(sum), entry, position + bits < order_bits_ ? Inputs::ordinary : Inputs::any);
    }
    tables_[0].scan([](std::size_t /*request*/) { return detail::TableDigit{0, 1}; }, entry);
    group_.assign_if(group_.choose([&](std::size_t request) { return k[request].bits(0) ^ 1; }), sum,
                     group_.add(sum, entry));
    return sum;
  }

 private:
  const G& group_;
  std::size_t width_;
  std::size_t order_bits_;
  std::vector<detail::PointTable<G>> tables_;
};

}  // namespace parcurve
