#pragma once

#include "engine/engine.hpp"
#include "engine/multiply/mixed_group.hpp"
#include "parcurve/group/batch_group.hpp"

namespace parcurve::detail {

/// Tables for scalars of one width have a row for each window of odd_digits, from the lowest.
struct WindowRows {
  std::size_t width;
  std::size_t window;

  std::size_t count() const { return divide_up(width, window); }
  std::size_t entries() const { return std::size_t{1} << (window - 1); }
  /// The bits below a row. The short window is the lowest.
  std::size_t position(std::size_t row) const { return width - std::min(width, (count() - row) * window); }
  DigitTable digits(const Scalars& k) const {
    if (k.width() > width) throw std::invalid_argument("the scalar is wider than the fixed-base tables");
    return odd_digits(k, width, window);
  }
  std::size_t place(std::size_t row) const { return count() - 1 - row; }
};

/// A BlockMultiplier's tables for one point: its odd multiples for each window, so that a product takes an
/// addition a window and no doubling. The point may be secret.
template <class Owner, class F, class Form>
class WindowTables final : public FixedTables {
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;
  /// Where the field can pick among lanes, each holds an entry of its own. Otherwise they all hold the same.
  static constexpr bool picks = ElementTable<F>::scans_signed;
  static constexpr std::size_t entries_in_element = picks ? lanes : 1;
  /// Measured. A binary field's products are too cheap to repay a longer scan.
  static constexpr std::size_t window = CubicForm<Form> ? 6 : 5;

 public:
  /// `point` has the point in every lane. The owner must outlive this.
  [[gnu::cold]] WindowTables(const Owner& owner, PointBlock point)
      : owner_(owner),
        rows_{8 * divide_up(bit_length(owner.order()), 8), window},
        elements_(rows_.entries() / entries_in_element),
        table_(owner.curve().field(), 3 * rows_.count(), elements_),
        infinite_(owner.curve().affine.choose(
            [&](std::size_t /*lane*/) { return nonzero_bit(point.tags[0]) ^ 1; })) {
    Points all = owner.finite_points(point);
    order_bits_ = owner.order_bits_of(all);
    const auto& group = owner.projective();
    const Inputs inputs = entries_are_finite() ? Inputs::ordinary : Inputs::any;
    Triple<F> first = all[0];
    Triple<F> step = group.twice(first);
    for (std::size_t bit = 1; bit < entries_in_element; bit *= 2, step = group.twice(step))
      group.assign_if(group.choose([&](std::size_t lane) { return lane / bit % 2; }), first,
                      group.add(first, step));
    all.resize(rows_.count() * elements_);
    for (std::size_t row = 0, position = 0; row < rows_.count(); ++row) {
      for (; position < rows_.position(row); ++position) {
        first = group.twice(first);
        step = group.twice(step);
      }
      for (std::size_t e = 0, at = row * elements_; e < elements_; ++e, ++at)
        all[at] = e == 0 ? first : group.add(all[at - 1], step, inputs);
    }
    owner.normalise(all);
    for (std::size_t i = 0; i < 3 * all.size(); ++i)
      table_.store(i % 3 * rows_.count() + i / 3 / elements_, i / 3 % elements_, all[i / 3][i % 3]);
  }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    const AffineBatch batch = owner_.curve().batch_for(block);
    const DigitTable digits = rows_.digits(scalars);
    Points points(batch.size(), owner_.curve().generator);
    if (block.size >= owner_.affine_from()) {
      const auto read_all = [&](std::size_t row, DigitRow own, typename AffineBatch::Point& out) {
        for (std::size_t i = 0; i < batch.size(); ++i) read(row, own, i, out.members[i]);
      };
      points = sum(batch, typename AffineBatch::Point(std::move(points)), digits, scalars, read_all).members;
    } else {
      // An affine point is a projective one too.
      for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = sum(MixedGroup<Owner>{owner_}, points[i], digits, scalars.slice(i * lanes, lanes),
                        [&](std::size_t row, DigitRow own, Triple<F>& out) { read(row, own, i, out); });
      }
      owner_.normalise(points);
    }
    for (Triple<F>& p : points)
      assign_if(owner_.curve().field(), infinite_, p[2], owner_.curve().field().zero());
    owner_.curve().store(points, block);
  }

 private:
  /// Each is a power of two times a small odd number, which a prime order above those does not divide.
  bool entries_are_finite() const { return order_bits_ > window + 1; }

  /// Reads one member's entries. It leaves the Z of 1 alone if it can.
  [[gnu::noinline]] void read(std::size_t row, DigitRow digits, std::size_t member, Triple<F>& out) const {
    const TableDigits<F> own = gather_digits<F>(member * lanes, digits);
    for (std::size_t c = 0; c < (entries_are_finite() ? 2 : 3); ++c) {
      if constexpr (picks) {
        // Such a field is prime, where the opposite of (x, y) is (x, -y).
        table_.pick(c * rows_.count() + row, own, out[c], c == 1);
      } else {
        table_.scan(c * rows_.count() + row, own, out[c]);
      }
    }
    if constexpr (!picks) owner_.curve().affine.negate_if(negative<F>(own), out);
  }

  /// `entry` is any point with a Z of 1.
  template <class G, class Read>
  typename G::Point sum(const G& group, typename G::Point entry, const DigitTable& digits, const Scalars& k,
                        const Read& read_row) const {
    typename G::Point total = entry;
    read_row(0, digits[rows_.place(0)], total);
    for (std::size_t row = 1; row < rows_.count(); ++row) {
      read_row(row, digits[rows_.place(row)], entry);
      // The sum so far is odd and smaller than the entry, so below the order neither cancels or equals the
      // other.
      total = group.add(std::move(total), entry,
                        rows_.position(row) + window < order_bits_ ? Inputs::ordinary : Inputs::any);
    }
    // The digits are those of k | 1.
    const std::uint8_t minus_one = packed({0, 1});
    read_row(0, {{&minus_one, 1}}, entry);
    group.assign_if(group.choose([&](std::size_t request) { return k[request].bits(0) ^ 1; }), total,
                    group.add(total, entry));
    return total;
  }

  const Owner& owner_;
  WindowRows rows_;
  /// In each row.
  std::size_t elements_;
  /// Every row of x, then of y, then of Z.
  ElementTable<F> table_;
  ChoiceOf<F> infinite_;
  std::size_t order_bits_ = 0;
};

}  // namespace parcurve::detail
