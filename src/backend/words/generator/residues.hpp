#pragma once

#include <set>
#include "backend/words/generator/numbers.hpp"
#include "backend/words/routines.hpp"

namespace parcurve::generator {

/// Writes the steps of arithmetic modulo a prime of one shape.
class Residues : public Numbers {
  using Reduction = detail::WordReduction;

 public:
  Residues(Code& steps, const detail::PrimeShape& of)
      : Numbers(steps),
        shape(of),
        n_(of.words),
        prime_(of.prime != nullptr ? of.prime : "0", 16),
        p_(prime_ != 0 ? constant(prime_, n_) : at(code.argument(Code::constants_argument), 0, n_)),
        factor_(has_spare_bit() ? code.constant(2 * gap())
                                : code.word_at(code.argument(Code::constants_argument), n_)) {}

  /// With a spare bit, a product is below 2^(64 n - 1) + 2^40, which spares its sums a second carry.
  void promise_product(const Number& a) {
    if (has_spare_bit()) short_.insert(a);
  }

  Number add(const Number& a, const Number& b) {
    if (!wraps()) return less_p_if_above(sum(widened(a, n_ + 1), b));
    // A second carry leaves less than the factor, so the third sum has none.
    Number t = sum(a, b);
    if (!short_.contains(a) || !short_.contains(b)) t = sum(t, if_carry({factor_}));
    t[0] = sum({t[0]}, if_carry({factor_}))[0];
    return t;
  }
  Number subtract(const Number& a, const Number& b) {
    Number t = difference(a, b);
    if (!wraps()) return sum(t, if_carry(p_));
    t = difference(t, if_carry({factor_}));
    if (!short_.contains(b)) t[0] = difference({t[0]}, if_carry({factor_}))[0];
    return t;
  }
  Number half(const Number& a) {
    difference({zero}, {code.step(Op::bit_and, a[0], code.constant(1))});
    Number t = sum(widened(a, n_ + 1), if_carry(p_));
    for (std::size_t i = 0; i < n_; ++i) t[i] = code.step(Op::shift_down, t[i], t[i + 1], 1);
    return part_of(t, 0, n_);
  }
  Number multiply(const Number& a, const Number& b) { return reduced(a == b ? square(a) : product(a, b)); }
  /// For a prime that wraps round, and a word of up to 32 bits.
  Number scale(const Number& a, Value word) { return wrapped(row(word, a)); }

  const detail::PrimeShape& shape;

 private:
  bool wraps() const { return shape.reduction == Reduction::wrapping; }

  /// Whether it is one prime that wraps round, which is then 2^(64 n - 1) less a gap of a few bits.
  bool has_spare_bit() const { return wraps() && prime_ != 0; }
  Word gap() const { return mpz_class(detail::power_of_two(64 * n_ - 1) - prime_).get_ui(); }

  /// From below 2 p, in a word more than p.
  Number less_p_if_above(const Number& t) {
    const Number less = difference(t, p_);
    return selected(t, part_of(less, 0, n_));
  }

  Number reduced(const Number& t) {
    Number low = part_of(t, 0, n_);
    const Number high = part_of(t, n_, n_);
    if (shape.reduction == Reduction::folding) return folded(low, high);
    if (!wraps()) return less_p_if_above(sum(widened(over_radix(low), n_ + 1), high));
    add_row(low, 0, factor_, high);
    return wrapped(low);
  }

  /// From a word more than p. A carry leaves less than 2^125, so the last sum stays in two words.
  Number wrapped(Number t) {
    if (has_spare_bit()) {
      const Value excess = code.step(Op::shift_down, t[n_ - 1], t[n_], 63);
      t[n_ - 1] = code.step(Op::bit_and, t[n_ - 1], code.constant(~Word{0} >> 1));
      return *short_
                  .insert(sum(part_of(t, 0, n_), {code.step(Op::multiply_low, excess, code.constant(gap()))}))
                  .first;
    }
    Number result = sum(part_of(t, 0, n_), row(factor_, {t[n_]}));
    std::ranges::copy(sum(part_of(result, 0, 2), if_carry({factor_})), result.begin());
    return result;
  }

  /// t / 2^(64 n) modulo p, which is at most p. Each step adds the multiple of p that clears the lowest word.
  Number over_radix(Number t) {
    for (std::size_t i = 0; i < n_; ++i) {
      if (code.is(p_[0], ~Word{0})) {
        // The word is its own quotient, and cancels against p + 1.
        add_row(t, i + 1, t[i], constant((prime_ + 1) >> 64, n_ - 1));
      } else {
        add_row(t, i, code.step(Op::multiply_low, t[i], factor_), p_);
      }
    }
    return part_of(t, n_, n_);
  }

  /// For p = 2^(64 n) - c, where c is 1 and then at most n / 2 - 1 words.
  Number folded(Number low, const Number& high) {
    const mpz_class gap = detail::power_of_two(64 * n_) - prime_;
    const std::size_t below = detail::bit_length(gap) / 64;
    const Number c = constant(gap, below + 1);
    for (std::size_t j = 0; j < below; ++j) add_row(low, j, c[j], high);
    low = sum(widened(low, low.size() + 1), high, below);
    // One more than the words above n is the quotient by p, or is one too many. Only then is there no carry.
    const Number quotient = sum(part_of(low, n_, below + 1), {code.constant(1)});
    Number excess = row(c[0], quotient);
    for (std::size_t j = 1; j < below; ++j) add_row(excess, j, c[j], quotient);
    low = sum(part_of(low, 0, n_), sum(excess, quotient, below));
    return difference(low, selected(Number(c.size(), zero), c));
  }

  std::size_t n_;
  /// Zero unless the shape is for one prime.
  mpz_class prime_;
  Number p_;
  /// The last of a Routine's constants.
  Value factor_;
  std::set<Number> short_;
};

}  // namespace parcurve::generator
