#pragma once

#include "backend/gpu/source/chain_writer.hpp"

namespace parcurve::detail::gpu {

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
class MontgomerySum : public ProductSum {
 public:
  MontgomerySum(ChainWriter& writer, const mpz_class& p)
      : ProductSum(writer, 2 * limb_count(p) + 2),
        p_(p),
        n_(limb_count(p)),
        split_(SplitPrime::cheapest(p)),
        minus_inverse_(Limb::constant(static_cast<std::uint32_t>(negated_inverse(words_of(p, 1)[0])))),
        debt_(split_.minus.size() + 1) {}

  /// Adds the multiple of p that clears limb i, which no later row may touch.
  void clear(std::size_t i) {
    Limb& low = totals[i % 2][i];
    low = w.add(low, totals[(i + 1) % 2][i]);
    // That carry belongs at the next limb. If the row below has no product there, it waits in a limb of its
    // own, which is cheaper than running up the whole accumulator.
    if (n_ == 1 || split_.plus[1].is(0)) {
      const Limb carry = w.add({}, {});
      low = w.add(low, waiting_);
      waiting_ = w.add(carry, {});
    }
    const Limb quotient = w.low_product(w.low_difference(low, debt_[0]), minus_inverse_);
    add_row(i, split_.plus, quotient);
    if (split_.minus.empty()) return;
    // The multiples of `minus` gather as a debt, whose lowest limb now equals `low`. The two cancel.
    for (const std::size_t first : {0, 1}) w.add_products(debt_, 0, split_.minus, first, quotient);
    debt_.erase(debt_.begin());
    debt_.emplace_back();
  }

  /// Once the low n limbs are cleared.
  Limbs result() {
    const auto high = [&](const Limbs& total) { return Limbs(&total[n_], &total[2 * n_ + 1]); };
    Limbs rest = w.difference({waiting_}, debt_, std::max<std::size_t>(debt_.size(), 2));
    rest.resize(n_ + 1, Limb(rest.back()));
    return reduced(w, p_, w.sum(w.sum(high(totals[0]), high(totals[1]), n_ + 1), rest, n_ + 1));
  }

 private:
  mpz_class p_;
  std::size_t n_;
  SplitPrime split_;
  Limb minus_inverse_;
  Limbs debt_;
  Limb waiting_;
};

}  // namespace parcurve::detail::gpu
