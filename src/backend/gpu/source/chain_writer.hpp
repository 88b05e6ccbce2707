#pragma once

#include <array>
#include <utility>

#include "backend/gpu/source/chains.hpp"

namespace parcurve::detail::gpu {

using Limbs = std::vector<Limb>;

inline Limbs limbs_from(const Limbs& a, std::size_t first) {
  return {a.begin() + static_cast<std::ptrdiff_t>(first), a.end()};
}
inline Limbs limbs_below(Limbs a, std::size_t end) {
  a.resize(end);
  return a;
}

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

  /// The number's low `size` limbs, after it has lost its low `bits` bits.
  Limbs shifted_down(Limbs a, std::size_t bits, std::size_t size) {
    const Limb distance = Limb::constant(bits % 32);
    a.resize(bits / 32 + size + 1);
    Limbs shifted(size);
    for (std::size_t i = 0, at = bits / 32; i < size; ++i, ++at) {
      const Word most = (Word{a[at + 1].bound} << 32 | a[at].bound) >> distance.value;
      if (most != 0)
        shifted[i] =
            distance.is(0) ? a[at] : write({Step::shift_down, {a[at], a[at + 1], distance}, 0}, most);
    }
    return shifted;
  }
  /// Each limb, or zero, as a mask of all ones or all zeros says.
  Limbs masked(Limbs a, Limb mask) {
    for (Limb& limb : a) limb = bit_and(mask, limb);
    return a;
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
    const auto first =
        static_cast<std::size_t>(std::ranges::find_if(b, [](Limb limb) { return !limb.is(0); }) - b.begin());
    for (std::size_t i = first; i < size; ++i)
      a[i] = write({Step::subtract, {a[i], b[i]}, 0, i > first, i + 1 < size});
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

  /// Adds the square of each limb to `total`, at twice its place. The sum must fit.
  void add_squares(Limbs& total, const Limbs& a) {
    // The lowest limb is zero. A product with nothing to add stays whole in NVIDIA's assembler only if it has
    // no carry.
    Limb high;
    add_product(total.at(0), high, a[0], a[0]);
    total.at(1) = add(total[1], high);
    for (std::size_t i = 1; i < a.size(); ++i) add_product(total.at(2 * i), total.at(2 * i + 1), a[i], a[i]);
    drop_carry();
  }

  /// Makes each run of products so far that follows another take that one's last carry, which is zero. It
  /// costs nothing, and stops NVIDIA's assembler from opening more runs at once than it has flags for.
  void join_runs() {
    const auto adds_product = [](const Step& step) {
      return step.kind == Step::wide_product && !step.is_bare_product();
    };
    for (std::size_t i = 1; i < chain_.steps.size(); ++i) {
      if (adds_product(chain_.steps[i - 1]) && adds_product(chain_.steps[i]))
        chain_.steps[i - 1].carry_out = chain_.steps[i].carry_in = true;
    }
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

/// A sum of products, of `size` limbs.
///
/// Products that start at even limbs and at odd limbs have an accumulator each. Every product then lands on
/// the same pairs of registers, which NVIDIA's assembler needs to make it one instruction.
struct ProductSum {
  ProductSum(ChainWriter& writer, std::size_t size) : w(writer), totals{Limbs(size), Limbs(size)} {}

  /// Adds y times the number `factors`, from limb `at` up.
  void add_row(std::size_t at, const Limbs& factors, Limb y) {
    w.add_products(totals[(at + 1) % 2], at, factors, 1, y);
    w.add_products(totals[at % 2], at, factors, 0, y);
  }
  Limbs low_limbs(std::size_t count) { return w.sum(totals[0], totals[1], count); }

  ChainWriter& w;
  std::array<Limbs, 2> totals;
};

/// The n + 1 limbs of a number below 2p, brought below p.
inline Limbs reduced(ChainWriter& w, const mpz_class& p, const Limbs& value) {
  const std::size_t n = limb_count(p);
  Limbs less = w.difference(value, limbs_of(p, n), n + 1);
  const Limb was_below = less[n];
  less.pop_back();
  for (std::size_t i = 0; i < n; ++i)
    less[i] = w.bit_xor(less[i], w.bit_and(w.bit_xor(less[i], value[i]), was_below));
  return less;
}

}  // namespace parcurve::detail::gpu
