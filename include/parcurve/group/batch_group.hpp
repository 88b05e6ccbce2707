#pragma once

#include <optional>

#include <functional>
#include "parcurve/coordinates/affine.hpp"
#include "parcurve/coordinates/slope_doubling.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/group/group.hpp"

namespace parcurve {

/// A group whose point is a whole batch of affine points. Each operation shares one inversion among them,
/// so a doubling costs 5M + 2S and an addition 5M + 1S. Constant time if the field is.
///
/// With Inputs::ordinary, one exceptional point spoils the whole batch.
template <Field F, class Form>
class BatchGroup {
  using Law = formula::Formulas<Affine, Form>;
  using Element = typename F::Element;
  using Division = detail::Division<F>;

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
    friend detail::FusedSteps<BatchGroup>;
    SecretVector<Element> scratch_;
  };

  /// Every point has `size` members. `members` must outlive this group.
  BatchGroup(const Members& members, std::size_t size) : group_(members), size_(size) {
    if constexpr (std::same_as<Form, BinaryForm>) slopes_.emplace(members.curve_);
  }

  static std::size_t team_size() { return 1; }
  std::size_t size() const { return size_; }
  Point infinity() const { return Point(SecretVector<typename Members::Point>(size_, group_.infinity())); }
  const Point& from_affine(const Point& p) const { return p; }

  Point negate(Point p) const {
    for (auto& member : p.members) member = group_.negate(member);
    return p;
  }

  Point twice(Point p, Inputs inputs = Inputs::any) const {
    const auto& curve = group_.curve_;
    const F& f = curve.field;
    auto& members = p.members;
    const auto run = [&](std::size_t i) { return Law::tangent_run(curve, members[i]); };
    if (inputs == Inputs::any) {
      divide_any(p, curve.slope_factor, run, [&](std::size_t i, const Element& quotient) {
        members[i] = Law::twice(curve, members[i], quotient);
      });
      return p;
    }
    follow_slopes(
        p, p, curve.slope_factor, run,
        [&](std::size_t i, Division& d) { Law::tangent_rise(curve, d.spare, members[i]); },
        [&](std::size_t /*i*/, Division& d) {
          detail::store_product(d.quotient, detail::term(f, d.spare), detail::term(f, d.quotient));
        });
    return p;
  }

  /// 2^count P, where every multiple up to that one is finite. On a binary curve, each doubling after the
  /// first costs 3M + 3S.
  Point twice_ordinary(Point p, std::size_t count) const
    requires std::same_as<Form, BinaryForm>
  {
    const F& f = group_.field();
    const auto run = [&](std::size_t i) { return detail::term(f, p.members[i][0]); };
    for (std::size_t done = 0; done < count; ++done) {
      divide(p, done == 0 ? f.one() : slopes_->e(), run, [&](std::size_t i, const Division& d) {
        done == 0 ? slopes_->enter(p.members[i], d.quotient) : slopes_->step(p.members[i], d.quotient);
        if (done + 1 == count) slopes_->leave(p.members[i]);
      });
    }
    return p;
  }

  Point add(Point p, const Point& q, Inputs inputs = Inputs::any) const {
    if (inputs == Inputs::any) return add_any(std::move(p), q);
    const auto& curve = group_.curve_;
    follow_slopes(
        p, q, curve.field.one(),
        [&](std::size_t i) { return Law::chord_run(curve, p.members[i], q.members[i]); },
        [&](std::size_t i, Division& d) {
          Law::chord_slope(curve, d.quotient, p.members[i], q.members[i], d.quotient);
        });
    return p;
  }

  Point add_vartime(Point p, const Point& q) const { return add_any(std::move(p), q); }
  Point triple(const Point& p) const { return add_any(twice(p), p); }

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
  friend detail::FusedSteps<BatchGroup>;

  const auto& equation() const { return group_.curve_; }

  /// One division serves every case: where the two x agree, the tangent takes the chord's place.
  Point add_any(Point p, const Point& q) const {
    using detail::term;
    const auto& curve = group_.curve_;
    const F& f = curve.field;
    Choices same_x(size_);
    const auto run = [&](std::size_t i) {
      detail::Term<F> value{f, element(Law::chord_run(curve, p.members[i], q.members[i]))};
      same_x[i] = f.is_zero(value.value);
      detail::assign_if(f, same_x[i], value.value, Law::tangent_run(curve, p.members[i]).value);
      return value;
    };
    divide_any(p, f.one(), run, [&](std::size_t i, const Element& inverse) {
      const auto& other = q.members[i];
      auto sum = p.members[i];
      Element rise = f.sub(other[1], sum[1]);
      const auto vertical = same_x[i] & (~f.is_zero(rise) | f.is_zero(inverse));
      detail::Term<F> tangent{f, {}};
      Law::tangent_rise(curve, tangent.value, sum);
      detail::assign_if(f, same_x[i], rise, Law::times_slope_factor(curve, tangent).value);
      Law::third_point(curve, sum, term(f, other[0]), term(f, rise) * term(f, inverse));
      detail::assign_if(f, vertical, sum[2], f.zero());
      group_.assign_if(group_.is_infinity(p.members[i]), sum, other);
      group_.assign_if(~group_.is_infinity(other), p.members[i], sum);
    });
    return p;
  }

  /// Moves each member to its sum with the point at q's x on a line through it. The stages turn
  /// numerator / run(i) into that line's slope.
  template <class Run, class... Stage>
  void follow_slopes(Point& p, const Point& q, const Element& numerator, Run run, Stage... find_slope) const {
    using detail::term;
    const auto& curve = group_.curve_;
    const F& f = curve.field;
    if constexpr (CubicForm<Form>) {
      divide(
          p, numerator, run, find_slope...,
          [&](std::size_t i, Division& d) {
            Law::third_x(curve, d.spare, term(f, p.members[i][0]), term(f, q.members[i][0]),
                         term(f, d.quotient));
          },
          [&](std::size_t i, Division& d) {
            Law::move_along(curve, p.members[i], d.spare, term(f, d.quotient));
          });
    } else {
      divide(p, numerator, run, find_slope..., [&](std::size_t i, Division& d) {
        Law::third_point(curve, p.members[i], term(f, q.members[i][0]), term(f, d.quotient));
      });
    }
  }

  /// Runs share_inversion's stages for each member. Each stage is one member behind the last, since a CPU
  /// overlaps two products only if the second does not wait for the first.
  template <class Run, class... Stage>
  void divide(Point& p, const Element& numerator, Run run, Stage... stage) const {
    p.scratch_.resize(size_);
    detail::share_inversion(group_.field(), p.scratch_, numerator, run, stage...);
  }

  /// Calls use(i, numerator / run(i)) for each member. A zero run gives zero.
  template <class Run, class Use>
  void divide_any(Point& p, const Element& numerator, Run run, Use use) const {
    p.scratch_.resize(size_);
    for (std::size_t i = 0; i < size_; ++i) p.scratch_[i] = element(run(i));
    detail::invert_all(group_.field(), p.scratch_, numerator);
    for (std::size_t i = 0; i < size_; ++i) use(i, p.scratch_[i]);
  }

  const Members& group_;
  std::size_t size_;
  std::optional<detail::SlopeDoubling<F>> slopes_;
};

namespace detail {

template <class F, class Form>
class PointTable<BatchGroup<F, Form>> {
  using G = BatchGroup<F, Form>;

 public:
  /// Ordinary entries are finite, so their Z is not stored, and a scan leaves the output's Z of 1 alone.
  PointTable(const G& group, std::size_t entries, Inputs inputs)
      : group_(group),
        coordinates_(inputs == Inputs::ordinary ? 2 : 3),
        table_(group.group_.field(), coordinates_ * group.size_, entries) {}

  void store(std::size_t entry, const typename G::Point& p) {
    for (std::size_t i = 0; i < group_.size_; ++i) store_member(i, entry, p.members[i]);
  }
  void store_member(std::size_t i, std::size_t entry, const Triple<F>& p) {
    for (std::size_t c = 0; c < coordinates_; ++c) table_.store(row(i, c), entry, p[c]);
  }

  template <class Digit>
  void scan(Digit digits, typename G::Point& out) const {
    out.members.resize(group_.size_);
    for (std::size_t i = 0; i < group_.size_; ++i) scan_x(i, digits, out.members[i]);
    for (std::size_t i = group_.size_; i-- > 0;) scan_y(i, digits, out.members[i]);
    for (std::size_t i = 0; i < group_.size_; ++i) scan_z(i, digits, out.members[i]);
  }

  /// These read the entries of one member.
  template <class Digit>
  void scan_member(std::size_t i, Digit digits, Triple<F>& out) const {
    scan_x(i, digits, out);
    scan_y(i, digits, out);
    scan_z(i, digits, out);
  }
  template <class Digit>
  void scan_x(std::size_t i, Digit digits, Triple<F>& out) const {
    table_.scan(row(i, 0), gather_digits<F>(i * F::lanes, digits), out[0]);
  }
  /// Its x must be in place.
  template <class Digit>
  void scan_y(std::size_t i, Digit digits, Triple<F>& out) const {
    const auto own = gather_digits<F>(i * F::lanes, digits);
    if constexpr (CubicForm<Form> && ElementTable<F>::scans_signed) {
      table_.scan_signed(row(i, 1), own, out[1]);
    } else {
      table_.scan(row(i, 1), own, out[1]);
      group_.group_.negate_if(negative<F>(own), out);
    }
  }
  template <class Digit>
  void scan_z(std::size_t i, Digit digits, Triple<F>& out) const {
    if (coordinates_ > 2) table_.scan(row(i, 2), gather_digits<F>(i * F::lanes, digits), out[2]);
  }

 private:
  /// A shared inversion needs each x on its way up the members, and each y on its way down.
  std::size_t row(std::size_t i, std::size_t coordinate) const {
    return coordinate * group_.size_ + (coordinate == 1 ? group_.size_ - 1 - i : i);
  }

  const G& group_;
  std::size_t coordinates_;
  ElementTable<F> table_;
};

template <class F, class Form>
struct FusedSteps<BatchGroup<F, Form>> {
  using G = BatchGroup<F, Form>;
  using Point = typename G::Point;
  using Law = typename G::Law;

  using Change = std::function<void(Triple<F>&)>;

  static constexpr bool has_doubling_runs = std::is_same_v<Form, BinaryForm>;
  static constexpr bool has_twice_plus = true;

  /// After an ordinary sum: whether its inputs were not ordinary after all, which makes it wrong.
  static bool was_spoilt_vartime(const G& group, const Point& sum) {
    return group.equation().field.is_zero(sum.scratch_.back()).any_vartime();
  }

  static Point doubling_run(const G& group, Point p, std::size_t count) {
    return group.twice_ordinary(std::move(p), count);
  }

  /// 2P + Q as (P + Q) + P, without the y of P + Q: 9M + 2S (Eisenträger, Lauter and Montgomery, "Fast
  /// elliptic curve arithmetic and improved Weil pairing evaluation", 2003). Both sums must be ordinary.
  ///
  /// Q is read from a table in the course of the step, which saves a pass over memory.
  /// `q` is scratch space of the group's size. `change_x` is applied to each entry, if it is given.
  static Point twice_plus(const G& group, Point p, const PointTable<G>& table, DigitRow digits, Point& q,
                          const Change& change_x = {}) {
    std::size_t scanned = 0;
    const auto& curve = group.equation();
    const F& f = curve.field;
    auto& members = p.members;
    group.divide(
        p, f.one(),
        [&](std::size_t i) {
          if (i == scanned) {
            table.scan_x(scanned++, digits, q.members[i]);
            if (change_x) change_x(q.members[i]);
          }
          return Law::chord_run(curve, members[i], q.members[i]);
        },
        [&](std::size_t i, Division<F>& /*d*/) { table.scan_y(i, digits, q.members[i]); },
        // The slope takes the place of Q's y, and the x of P + Q that of Q's x.
        [&](std::size_t i, Division<F>& d) {
          Law::chord_slope(curve, q.members[i][1], members[i], q.members[i], d.quotient);
        },
        [&](std::size_t i, Division<F>& /*d*/) {
          auto& [x, slope, z] = q.members[i];
          Law::third_x(curve, x, term(f, members[i][0]), term(f, x), term(f, slope));
        });
    group.follow_slopes(
        p, q, Law::back_factor(f),
        [&](std::size_t i) { return difference(f, members[i][0], q.members[i][0]); },
        [&](std::size_t i, Division<F>& d) {
          Law::slope_back(curve, d.quotient, members[i], term(f, q.members[i][1]));
        });
    return p;
  }
};

}  // namespace detail
}  // namespace parcurve
