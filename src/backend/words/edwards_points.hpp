#pragma once

#include <functional>
#include "backend/words/shaped_field.hpp"
#include "engine/multiply/window_tables.hpp"

namespace parcurve::detail {

/// The points of a complete Edwards curve with a = -1, on the generated routines of edwards_formulas.hpp. One
/// request at a time, they take half as long as on the Weierstrass form. Constant time.
class EdwardsPoints {
 public:
  using F = ShapedField<256>;
  using Element = F::Element;
  /// X, Y, Z and T, or else an addend.
  using Point = std::array<Element, 4>;
  using Points = SecretVector<Point>;

  static bool has_routines(const F& f) { return f.arithmetic().routines().edwards_add != nullptr; }
  EdwardsPoints(F f, const mpz_class& d) : field(std::move(f)), twice_d_(field.from_integer(2 * d)) {}

  Point neutral() const { return {F::zero(), field.one(), field.one(), F::zero()}; }
  /// x and y are products, as those from words are.
  Point point(const Element& x, const Element& y) const { return {x, y, field.one(), field.mul(x, y)}; }
  Point addend(const Point& p) const {
    return {field.add(p[1], p[0]), field.sub(p[1], p[0]), field.mul(p[3], twice_d_), field.add(p[2], p[2])};
  }
  /// From an addend and the inverse of its last element.
  std::array<Element, 3> affine_addend(const Point& addend, const Element& inverse) const {
    return {field.mul(addend[0], inverse), field.mul(addend[1], inverse), field.mul(addend[2], inverse)};
  }

  void twice(Point& p, std::size_t count) const {
    while (count-- > 0) run(count == 0 ? routines().edwards_twice_with_t : routines().edwards_twice, p, p[0]);
  }
  /// These take an addend's first element. Only another addition needs T.
  void add(Point& p, const Element& addend, const Choice<>& subtract, bool with_t) const {
    run(with_t ? routines().edwards_add_with_t : routines().edwards_add, p, addend, subtract);
  }
  void add_affine(Point& p, const Element& addend, const Choice<>& subtract) const {
    run(routines().edwards_add_affine_with_t, p, addend, subtract);
  }

  /// The addends of P, 3 P, 5 P and so on.
  void odd_multiples(Point p, std::span<Point> addends) const {
    Point step = p;
    twice(step, 1);
    step = addend(step);
    for (std::size_t e = 0; e < addends.size(); ++e) {
      if (e > 0) add(p, step[0], {}, true);
      addends[e] = addend(p);
    }
  }

  /// k P, for one of the scalars that odd_digits has cut into windows of five bits.
  Point multiply(const Point& p, const Scalars& k, const DigitTable& digits, std::size_t request) const {
    const WindowRows rows{k.width(), window_width};
    std::array<Point, std::size_t{1} << (window_width - 1)> table;
    odd_multiples(p, table);
    Point sum = neutral();
    Point entry;
    for (std::size_t row = rows.count(); row-- > 0;) {
      const TableDigit digit = digits[rows.place(row)](request);
      scan_(entry[0].data(), table[0][0].data(), table.size(), digit.index);
      add(sum, entry[0], Choice<>::from_bit(digit.negative), row == 0);
      if (row > 0) twice(sum, rows.position(row) - rows.position(row - 1));
    }
    subtract_if_even(k[request], sum, table[0]);
    return sum;
  }

  /// Odd digits are those of k | 1, so a sum of them has the addend once too often where k is even.
  void subtract_if_even(const Scalar& k, Point& sum, Point addend) const {
    const Point nothing{field.one(), field.one(), F::zero(), field.add(field.one(), field.one())};
    for (std::size_t i = 0; i < addend.size(); ++i)
      field.assign_if(Choice<>::from_bit(k.bits(0)), addend[i], nothing[i]);
    add(sum, addend[0], Choice<>::from_bit(1), false);
  }

  const F field;

 private:
  const PrimeRoutines& routines() const { return field.arithmetic().routines(); }
  void run(Routine* routine, Point& p, const Element& other, const Choice<>& choice = {}) const {
    field.arithmetic().run(routine, p[0], p[0], other, choice);
  }

  Element twice_d_;
  WordScan* scan_ = word_scan_for<16>(field.arithmetic().backend);
};

/// WindowTables, for EdwardsPoints.
class EdwardsTables final : public FixedTables {
 public:
  using Point = EdwardsPoints::Point;
  /// Writes the products to the block.
  using Store = std::function<void(const EdwardsPoints& group, const EdwardsPoints::Points&, PointBlock&)>;

  [[gnu::cold]] EdwardsTables(EdwardsPoints group, Point p, Store store)
      : group_(std::move(group)), addend_{group_.addend(p)}, store_(std::move(store)) {
    EdwardsPoints::Points addends(rows.count() * rows.entries());
    for (std::size_t row = 0; row < rows.count(); ++row) {
      if (row > 0) group_.twice(p, rows.position(row) - rows.position(row - 1));
      group_.odd_multiples(p, std::span(addends).subspan(row * rows.entries(), rows.entries()));
    }
    SecretVector<EdwardsPoints::Element> inverses;
    for (const Point& addend : addends) inverses.push_back(addend[3]);
    invert_all(group_.field, inverses, group_.field.one());
    entries_.reserve(addends.size());
    for (std::size_t i = 0; i < addends.size(); ++i)
      entries_.push_back(group_.affine_addend(addends[i], inverses[i]));
  }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    const DigitTable digits = rows.digits(scalars);
    EdwardsPoints::Points sums(block.size, group_.neutral());
    Point entry;
    for (std::size_t row = 0; row < rows.count(); ++row) {
      for (std::size_t i = 0; i < block.size; ++i) {
        const TableDigit digit = digits[rows.place(row)](i);
        scan_(entry[0].data(), entries_[row * rows.entries()][0].data(), rows.entries(), digit.index);
        group_.add_affine(sums[i], entry[0], Choice<>::from_bit(digit.negative));
      }
    }
    for (std::size_t i = 0; i < block.size; ++i) group_.subtract_if_even(scalars[i], sums[i], addend_[0]);
    store_(group_, sums, block);
  }

 private:
  static constexpr WindowRows rows{256, 5};

  EdwardsPoints group_;
  /// That of the point alone, which may be secret.
  EdwardsPoints::Points addend_;
  SecretVector<std::array<EdwardsPoints::Element, 3>> entries_;
  Store store_;
  WordScan* scan_ = word_scan_for<12>(group_.field.arithmetic().backend);
};

}  // namespace parcurve::detail
