#pragma once

#include <utility>

#include "backend/gpu/chains.hpp"

namespace parcurve::detail::gpu {

using Limbs = std::vector<Limb>;

/// Appends steps to a chain. It follows each limb's bound, so that it knows when a carry may be pending and
/// leaves out the steps that can change nothing. Each addition takes the carry of the one before.
class ChainWriter {
  static constexpr std::uint32_t full = UINT32_MAX;

 public:
  ChainWriter(const mpz_class& p, std::size_t inputs)
      : size_(limb_count(p)), top_(limbs_of(p, size_).back().value), chain_{inputs, inputs * size_} {}

  Limbs input(std::size_t which) const {
    Limbs limbs;
    for (std::size_t i = 0; i < size_; ++i)
      limbs.push_back({static_cast<std::uint32_t>(which * size_ + i), false, i + 1 == size_ ? top_ : full});
    return limbs;
  }
  Chain finished(Limbs outputs) {
    chain_.outputs = std::move(outputs);
    return std::move(chain_);
  }

  Limb add(Limb a, Limb b) {
    if (!carry_ && (a.is(0) || b.is(0))) return a.is(0) ? b : a;
    const Word most = Word{a.bound} + b.bound + (carry_ ? 1 : 0);
    return write({Step::add, {a, b}, 0, std::exchange(carry_, most > full), most > full}, most);
  }
  /// For a carry that is not wanted, or is known to be zero.
  void drop_carry() { carry_ = false; }

  /// These leave the carry alone, and work modulo 2^32.
  Limb low_product(Limb a, Limb b) { return b.is(1) ? a : write({Step::low_product, {a, b}, 0}); }
  Limb low_difference(Limb a, Limb b) { return b.is(0) ? a : write({Step::subtract, {a, b}, 0}); }
  Limb bit_xor(Limb a, Limb b) { return write({Step::bit_xor, {a, b}, 0}); }
  Limb bit_and(Limb a, Limb b) {
    return b.is(0) ? b : b.is(full) ? a : write({Step::bit_and, {a, b}, 0}, b.bound);
  }

  /// The low `size` limbs of a + b and of a - b. A number's missing limbs are zeros.
  Limbs sum(Limbs a, Limbs b, std::size_t size) {
    a.resize(size);
    b.resize(size);
    for (std::size_t i = 0; i < size; ++i) a[i] = add(a[i], b[i]);
    drop_carry();
    return a;
  }
  Limbs difference(Limbs a, Limbs b, std::size_t size) {
    a.resize(size);
    b.resize(size);
    if (std::ranges::all_of(b, [](Limb limb) { return limb.is(0); })) return a;
    for (std::size_t i = 0; i < size; ++i)
      a[i] = write({Step::subtract, {a[i], b[i]}, 0, i > 0, i + 1 < size});
    return a;
  }

  /// Adds y factors[j] to `total` at limb `at + j`, for every other j from `first`. Those products do not
  /// overlap, so one carry runs through them all. The sum must fit.
  void add_products(Limbs& total, std::size_t at, const Limbs& factors, std::size_t first, Limb y) {
    for (std::size_t j = first; at + j < total.size() && (j < factors.size() || carry_);) {
      const Limb x = j < factors.size() && (j - first) % 2 == 0 ? factors[j] : Limb();
      if (x.is(0) || x.is(1)) {
        total[at + j] = add(total[at + j], x.is(0) ? x : y);
        j += 1;
      } else {
        add_product(total[at + j], total.at(at + j + 1), x, y);
        j += 2;
      }
    }
    drop_carry();
  }

 private:
  void add_product(Limb& low, Limb& high, Limb x, Limb y) {
    const DoubleWord most =
        DoubleWord{x.bound} * y.bound + low.bound + (Word{high.bound} << 32) + (carry_ ? 1 : 0);
    const bool overflows = most >> 64 != 0;
    low = write({Step::wide_product, {x, y, low, high}, 0, std::exchange(carry_, overflows), overflows});
    high = variable(static_cast<Word>(most >> 32));
  }

  Limb variable(Word most) {
    return {static_cast<std::uint32_t>(chain_.variables++), false,
            static_cast<std::uint32_t>(std::min<Word>(most, full))};
  }
  Limb write(Step step, Word most = full) {
    const Limb result = variable(most);
    step.result = result.value;
    chain_.steps.push_back(std::move(step));
    return result;
  }

  std::size_t size_;
  std::uint32_t top_;
  Chain chain_;
  bool carry_ = false;
};

}  // namespace parcurve::detail::gpu
