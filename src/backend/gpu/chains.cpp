#include "backend/gpu/chains.hpp"

#include <array>

#include "backend/gpu/chain_writer.hpp"

namespace parcurve::detail::gpu {
namespace {

/// The n + 1 limbs of a number below 2p, brought below p.
Limbs reduced(ChainWriter& w, const mpz_class& p, const Limbs& value) {
  const std::size_t n = limb_count(p);
  Limbs less = w.difference(value, limbs_of(p, n), n + 1);
  const Limb was_below = less[n];
  less.pop_back();
  for (std::size_t i = 0; i < n; ++i)
    less[i] = w.bit_xor(less[i], w.bit_and(w.bit_xor(less[i], value[i]), was_below));
  return less;
}

/// The prime as `plus` - `minus`. Rounding it up by a `minus` of one or two limbs turns a run of ones into
/// zeros, which cost nothing: 2^255 - 19 then takes two products a row, and not eight.
struct SplitPrime {
  Limbs plus;
  Limbs minus;

  static SplitPrime cheapest(const mpz_class& p) {
    SplitPrime best{limbs_of(p, limb_count(p)), {}};
    for (std::size_t size = 1; size <= 2 && size < limb_count(p); ++size) {
      const mpz_class minus = residue(-p, power_of_two(32 * size));
      const SplitPrime split{limbs_of(p + minus, limb_count(p) + 1), limbs_of(minus, size)};
      if (split.cost() < best.cost()) best = split;
    }
    return best;
  }

  std::size_t cost() const {
    std::size_t steps = 0;
    for (const Limbs* part : {&plus, &minus}) {
      for (const Limb limb : *part) steps += std::min<std::size_t>(limb.value, 2);
    }
    return steps;
  }
};

/// A sum of products that is divided by R as it grows, a limb at a time (Montgomery, "Modular multiplication
/// without trial division", 1985).
///
/// Products that start at even limbs and at odd limbs have an accumulator each. Every product then lands on
/// the same pairs of registers, which NVIDIA's assembler needs to make it one instruction.
class MontgomerySum {
 public:
  MontgomerySum(ChainWriter& writer, const mpz_class& p)
      : w_(writer),
        p_(p),
        n_(limb_count(p)),
        split_(SplitPrime::cheapest(p)),
        minus_inverse_(Limb::constant(static_cast<std::uint32_t>(negated_inverse(words_of(p, 1)[0])))),
        totals_{Limbs(2 * n_ + 2), Limbs(2 * n_ + 2)},
        debt_(split_.minus.size() + 1) {}

  /// Adds y times the number `factors`, from limb `at` up.
  void add_row(std::size_t at, const Limbs& factors, Limb y) {
    w_.add_products(totals_[(at + 1) % 2], at, factors, 1, y);
    w_.add_products(totals_[at % 2], at, factors, 0, y);
  }

  /// Adds the multiple of p that clears limb i, which no later row may touch.
  void clear(std::size_t i) {
    Limb& low = totals_[i % 2][i];
    low = w_.add(low, totals_[(i + 1) % 2][i]);
    // That carry belongs at the next limb. If the row below has no product there, it waits in a limb of its
    // own, which is cheaper than running up the whole accumulator.
    if (n_ == 1 || split_.plus[1].is(0)) {
      const Limb carry = w_.add({}, {});
      low = w_.add(low, waiting_);
      waiting_ = w_.add(carry, {});
    }
    const Limb quotient = w_.low_product(w_.low_difference(low, debt_[0]), minus_inverse_);
    add_row(i, split_.plus, quotient);
    if (split_.minus.empty()) return;
    // The multiples of `minus` gather as a debt, whose lowest limb now equals `low`. The two cancel.
    for (const std::size_t first : {0, 1}) w_.add_products(debt_, 0, split_.minus, first, quotient);
    debt_.erase(debt_.begin());
    debt_.emplace_back();
  }

  /// Once the low n limbs are cleared.
  Limbs result() {
    const auto high = [&](const Limbs& total) { return Limbs(&total[n_], &total[2 * n_ + 1]); };
    Limbs rest = w_.difference({waiting_}, debt_, std::max<std::size_t>(debt_.size(), 2));
    rest.resize(n_ + 1, Limb(rest.back()));
    return reduced(w_, p_, w_.sum(w_.sum(high(totals_[0]), high(totals_[1]), n_ + 1), rest, n_ + 1));
  }

 private:
  ChainWriter& w_;
  mpz_class p_;
  std::size_t n_;
  SplitPrime split_;
  Limb minus_inverse_;
  std::array<Limbs, 2> totals_;
  Limbs debt_;
  Limb waiting_;
};

}  // namespace

std::vector<Limb> limbs_of(const mpz_class& n, std::size_t count) {
  const std::vector<Word> words = words_of(n, divide_up(count, 2));
  Limbs limbs(count);
  for (std::size_t i = 0; i < count; ++i)
    limbs[i] = Limb::constant(static_cast<std::uint32_t>(bits_at(words, 32 * i, 32)));
  return limbs;
}

Chain sum_chain(const mpz_class& p) {
  ChainWriter w(p, 2);
  return w.finished(reduced(w, p, w.sum(w.input(0), w.input(1), limb_count(p) + 1)));
}

Chain difference_chain(const mpz_class& p) {
  const std::size_t n = limb_count(p);
  ChainWriter w(p, 2);
  const Limbs difference = w.difference(w.input(0), w.input(1), n + 1);
  Limbs p_if_negative = limbs_of(p, n);
  for (Limb& limb : p_if_negative) limb = w.bit_and(difference[n], limb);
  return w.finished(w.sum(difference, p_if_negative, n));
}

Chain product_chain(const mpz_class& p) {
  ChainWriter w(p, 2);
  MontgomerySum sum(w, p);
  for (std::size_t i = 0; i < limb_count(p); ++i) {
    sum.add_row(i, w.input(0), w.input(1)[i]);
    sum.clear(i);
  }
  return w.finished(sum.result());
}

/// Row i is limb i times itself and twice the limbs above it.
Chain square_chain(const mpz_class& p) {
  const std::size_t n = limb_count(p);
  ChainWriter w(p, 1);
  const Limbs a = w.input(0);
  const Limbs doubled = w.sum(a, a, n + 1);
  MontgomerySum sum(w, p);
  for (std::size_t i = 0; i < n; ++i) {
    Limbs factors{a[i]};
    if (i + 1 < n) {
      // This one limb of the double must not have the bit that limb i shifted into it.
      factors.push_back(w.bit_and(doubled[i + 1], Limb::constant(UINT32_MAX - 1)));
      factors.insert(factors.end(), doubled.begin() + static_cast<std::ptrdiff_t>(i + 2), doubled.end());
    }
    sum.add_row(2 * i, factors, a[i]);
    sum.clear(i);
  }
  return w.finished(sum.result());
}

}  // namespace parcurve::detail::gpu
