#pragma once

#include "parcurve/coordinates/affine.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/group/group.hpp"

namespace parcurve {

/// A group whose point is a whole batch of affine points. Each operation shares one inversion among them,
/// so a doubling costs 5M + 2S and an addition 5M + 1S. Constant time if the field is.
///
/// With Inputs::ordinary, one exceptional point spoils the whole batch.
template <Field F, class Form>
class BatchGroup {
  using Law = detail::Formulas<Affine, Form>;
  using Element = typename F::Element;

 public:
  using Members = Group<F, Form, Affine>;
  using Choices = SecretVector<Choice<F::lanes>>;

  class Point {
   public:
    Point() = default;
    explicit Point(SecretVector<typename Members::Point> points) : members(std::move(points)) {}
    SecretVector<typename Members::Point> members;

   private:
    friend BatchGroup;
    SecretVector<Element> scratch_;
    SecretVector<std::array<Element, 2>> halfway_;
  };

  /// Every point has `size` members. `members` must outlive this group.
  BatchGroup(const Members& members, std::size_t size) : group_(members), size_(size) {}

  static std::size_t team_size() { return 1; }
  std::size_t size() const { return size_; }
  const Point& from_affine(const Point& p) const { return p; }

  Point negate(Point p) const {
    for (auto& member : p.members) member = group_.negate(member);
    return p;
  }

  Point twice(Point p, Inputs inputs = Inputs::any) const {
    const auto& curve = group_.curve_;
    auto& members = p.members;
    divide(
        p, inputs, curve.slope_factor, [&](std::size_t i) { return Law::tangent_run(curve, members[i]); },
        [&](std::size_t i, const Element& quotient) {
          if (inputs == Inputs::ordinary) return Law::double_by(curve, members[i], quotient);
          members[i] = Law::twice(curve, members[i], quotient);
        });
    return p;
  }

  Point add(Point p, const Point& q, Inputs inputs = Inputs::any) const {
    const auto& curve = group_.curve_;
    auto& members = p.members;
    const Point doubled = inputs == Inputs::any ? twice(p) : Point();
    divide(
        p, inputs, curve.field.one(),
        [&](std::size_t i) { return Law::chord_run(curve, members[i], q.members[i]); },
        [&](std::size_t i, const Element& inverse) {
          if (inputs == Inputs::ordinary) return Law::add_by(curve, members[i], q.members[i], inverse);
          members[i] = group_.mended(Law::add(curve, members[i], q.members[i], inverse), members[i],
                                     q.members[i], doubled.members[i]);
        });
    return p;
  }

  /// 2P + Q as (P + Q) + P, without the y of P + Q: 9M + 2S (Eisenträger, Lauter and Montgomery, "Fast
  /// elliptic curve arithmetic and improved Weil pairing evaluation", 2003). Both sums must be ordinary.
  Point twice_plus_ordinary(Point p, const Point& q) const {
    const auto& curve = group_.curve_;
    const F& f = curve.field;
    auto& members = p.members;
    p.halfway_.resize(size_);
    divide(
        p, Inputs::ordinary, f.one(),
        [&](std::size_t i) { return Law::chord_run(curve, members[i], q.members[i]); },
        [&](std::size_t i, const Element& inverse) {
          auto& [slope, x] = p.halfway_[i];
          store_product(slope, detail::term(f, q.members[i][1]) - detail::term(f, members[i][1]),
                        detail::term(f, inverse));
          Law::third_x(curve, x, detail::term(f, members[i][0]) + detail::term(f, q.members[i][0]),
                       detail::term(f, slope));
        });
    divide(
        p, Inputs::ordinary, f.one(),
        [&](std::size_t i) { return detail::term(f, members[i][0]) - detail::term(f, p.halfway_[i][1]); },
        [&](std::size_t i, const Element& inverse) {
          const auto& [slope, x] = p.halfway_[i];
          Law::third_point(
              curve, members[i], detail::term(f, x),
              Law::slope_back(curve, members[i], detail::term(f, slope), detail::term(f, inverse)));
        });
    return p;
  }

  /// `bit(request)` gives 0 or 1. Requests count through the lanes of each member in turn.
  template <class Bit>
  Choices choose(Bit bit) const {
    Choices choices(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      choices[i] = group_.choose([&](std::size_t lane) { return bit(i * F::lanes + lane); });
    }
    return choices;
  }

  void assign_if(const Choices& choices, Point& target, const Point& source) const {
    for (std::size_t i = 0; i < size_; ++i)
      group_.assign_if(choices[i], target.members[i], source.members[i]);
  }

 private:
  friend detail::PointTable<BatchGroup>;

  /// Calls use(i, numerator / run(i)) for each member. With Inputs::any, a zero run gives zero.
  template <class Run, class Use>
  void divide(Point& p, Inputs inputs, const Element& numerator, Run run, Use use) const {
    p.scratch_.resize(size_);
    if (inputs == Inputs::ordinary)
      return detail::share_inversion(group_.field(), p.scratch_, numerator, run, use);
    for (std::size_t i = 0; i < size_; ++i) p.scratch_[i] = element(run(i));
    detail::invert_all(group_.field(), p.scratch_, numerator);
    for (std::size_t i = 0; i < size_; ++i) use(i, p.scratch_[i]);
  }

  const Members& group_;
  std::size_t size_;
};

namespace detail {

template <class F, class Form>
class PointTable<BatchGroup<F, Form>> {
  using G = BatchGroup<F, Form>;

 public:
  /// Ordinary entries are finite, so their Z is not stored, and a scan leaves the output's Z of 1 alone.
  PointTable(const G& group, std::size_t entries, Inputs inputs)
      : group_(group),
        rows_(inputs == Inputs::ordinary ? 2 : 3),
        table_(group.group_.field(), rows_ * group.size_, entries) {}

  void store(std::size_t entry, const typename G::Point& p) {
    for (std::size_t i = 0; i < group_.size_; ++i) {
      for (std::size_t row = 0; row < rows_; ++row) table_.store(i * rows_ + row, entry, p.members[i][row]);
    }
  }

  template <class Digit>
  void scan(Digit digit, typename G::Point& out) const {
    for (std::size_t i = 0; i < group_.size_; ++i) {
      const auto [index, negative] = gather_digits<F>(i * F::lanes, digit);
      for (std::size_t row = 0; row < rows_; ++row) table_.scan(i * rows_ + row, index, out.members[i][row]);
      group_.group_.negate_if(negative, out.members[i]);
    }
  }

 private:
  const G& group_;
  std::size_t rows_;
  ElementTable<F> table_;
};

}  // namespace detail
}  // namespace parcurve
