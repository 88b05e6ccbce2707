#pragma once

#include <memory>
#include <stdexcept>

#include "parcurve/group/point_table.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve::research {

using detail::TableDigit;
using detail::Word;

/// A Group whose parts are chosen at run time. Each algorithm and strategy is then compiled once, not once
/// for each combination, for the price of a virtual call and an allocation in each point operation.
class AnyGroup {
 public:
  /// Points never change, so copies share their value.
  struct Point {
    std::shared_ptr<const void> value;
  };
  struct Affine {
    std::shared_ptr<const void> value;
  };

  explicit AnyGroup(std::size_t stack) : stack_bytes(stack) {}
  virtual ~AnyGroup() = default;

  /// The most that a multiplication takes.
  const std::size_t stack_bytes;

  /// Coordinates are little-endian words, as users see them. `store` gives a mask of ones for infinity.
  virtual Affine load(std::span<const Word> x, std::span<const Word> y) const = 0;
  virtual Word store(const Point& p, std::span<Word> x, std::span<Word> y) const = 0;

  virtual std::size_t team_size() const = 0;
  virtual Point infinity() const = 0;
  const Point& from_affine(const Point& p) const { return p; }
  virtual Point from_affine(const Affine& p) const = 0;
  virtual Point negate(const Point& p) const = 0;
  virtual Affine negate(const Affine& p) const = 0;
  Point twice(const Point& p, Inputs /*inputs*/) const { return twice(p); }
  virtual Point twice(const Point& p) const = 0;
  virtual Point triple(const Point& p) const = 0;
  Point add(const Point& p, const Point& q) const { return add(p, q, Inputs::any); }
  virtual Point add(const Point& p, const Point& q, Inputs inputs) const = 0;
  virtual Point add_vartime(const Point& p, const Point& q) const = 0;
  virtual Point add_vartime(const Point& p, const Affine& q) const = 0;

  /// Reads every point.
  virtual Point scan(std::span<const Point> points, TableDigit digit) const = 0;

  template <class Bit>
  std::uint32_t choose(Bit bit) const {
    return bit(0);
  }
  void assign_if(std::uint32_t bit, Point& target, const Point& source) const {
    target = scan(std::array{target, source}, {bit, 0});
  }
};

}  // namespace parcurve::research

namespace parcurve::detail {

using research::AnyGroup;

template <>
class PointTable<AnyGroup> {
 public:
  PointTable(const AnyGroup& group, std::size_t entries, Inputs /*inputs*/)
      : group_(group), points_(entries) {}

  void store(std::size_t entry, const AnyGroup::Point& p) { points_[entry] = p; }
  template <class Digit>
  void scan(Digit digit, AnyGroup::Point& out) const {
    out = group_.scan(points_, digit(0));
  }

 private:
  const AnyGroup& group_;
  std::vector<AnyGroup::Point> points_;
};

}  // namespace parcurve::detail
