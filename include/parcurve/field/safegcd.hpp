#pragma once

#include <array>

#include "parcurve/backend/portable/division_step.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve::detail {

/// The division steps that suffice for a prime of so many bits, if delta starts at 1/2. The bound has a
/// machine-checked proof, in HOL Light's Divstep library.
constexpr std::size_t division_steps_for(std::size_t bits) { return divide_up(9437 * bits + 1, 4096); }

/// Constant-time inversion modulo an odd prime of up to MaxBits bits, by division steps (Bernstein and
/// Yang, "Fast constant-time gcd computation and modular inversion", 2019).
template <std::size_t MaxBits>
class Safegcd {
 public:
  explicit Safegcd(const mpz_class& p)
      : limbs_(limbs_for(bit_length(p))), rounds_(divide_up(division_steps_for(bit_length(p)), radix)) {
    const auto words = words_of(p, divide_up(bit_length(p), 64));
    p_ = split(words);
    minus_p_inverse_ = negated_inverse(words[0]);
  }

  /// Replaces a secret value in [0, p) by its inverse; zero stays zero.
  void invert(std::span<Word> value) const {
    // Invariants: d value = f and e value = g modulo p, with d and e in (-2p, p).
    Number f = p_;
    Number g = split(value);
    Number d{};
    Number e{1};
    std::int64_t zeta = -1;
    for (std::size_t round = 0; round < rounds_; ++round) {
      const Matrix t = division_steps(zeta, f[0], g[0]);
      const std::int64_t d_negative = sign(d);
      const std::int64_t e_negative = sign(e);
      const auto multiple_of_p = [&](std::int64_t of_d, std::int64_t of_e) {
        const std::int64_t lift = (of_d & d_negative) + (of_e & e_negative);
        const Word low = Word(of_d) * Word(d[0]) + Word(of_e) * Word(e[0]);
        return lift - static_cast<std::int64_t>((Word(lift) - low * minus_p_inverse_) & mask);
      };
      transform(t, d, e, multiple_of_p(t.u, t.v), multiple_of_p(t.q, t.r));
      transform(t, f, g, 0, 0);
    }
    // Now f is 1 or -1, or p for a zero input.
    lift_if_negative(d, 0);
    lift_if_negative(d, sign(f));
    lift_if_negative(d, 0);
    std::fill(value.begin(), value.end(), 0);
    for (std::size_t i = 0; i < limbs(); ++i) xor_bits_at(value, radix * i, Word(d[i]));
  }

 private:
  static constexpr std::size_t word_steps = 20;
  static constexpr std::size_t radix = 3 * word_steps;
  static constexpr Word mask = (Word{1} << radix) - 1;
  static constexpr std::size_t limbs_for(std::size_t bits) { return divide_up(bits + 2, radix); }

  /// The top limb in use carries the sign.
  using Number = std::array<std::int64_t, limbs_for(MaxBits)>;
  struct Matrix {
    std::int64_t u, v, q, r;
  };

  /// A narrow inverter uses all its limbs, for the sake of a fixed trip count.
  std::size_t limbs() const {
    return limbs_for(MaxBits) <= 5 ? limbs_for(MaxBits) : std::max<std::size_t>(limbs_, 1);
  }

  Number split(std::span<const Word> words) const {
    Number n{};
    for (std::size_t i = 0; i < limbs(); ++i)
      n[i] = static_cast<std::int64_t>(bits_at(words, radix * i, radix));
    return n;
  }

  std::int64_t sign(const Number& n) const { return opaque(n[limbs() - 1] >> 63); }

  /// The effect on (f, g) of `word_steps` steps, scaled by 2^word_steps.
  ///
  /// One word holds a row: the low bits of f or g, and above them its two coefficients, 22 bits each.
  [[gnu::always_inline]] static Matrix steps_in_a_word(std::int64_t& zeta, Word f, Word g) {
    const auto low = [](Word row, int bits) { return std::int64_t(row << (64 - bits)) >> (64 - bits); };
    std::int64_t f_row = low(f, 20) + (std::int64_t{1} << 40);
    std::int64_t g_row = low(g, 20) + (std::int64_t{1} << 62);
#pragma GCC unroll 20
    for (std::size_t step = 0; step < word_steps; ++step) division_step(zeta, f_row, g_row);
    f_row = (f_row + (1 << 19)) >> 20;
    g_row = (g_row + (1 << 19)) >> 20;
    return {low(f_row, 22), (f_row + (1 << 21)) >> 22, low(g_row, 22), (g_row + (1 << 21)) >> 22};
  }

  /// The same for `radix` steps, which depend only on the low limbs.
  static Matrix division_steps(std::int64_t& zeta, Word f, Word g) {
    Matrix all{1, 0, 0, 1};
    for (std::size_t done = 0; done < radix; done += word_steps) {
      const Matrix t = steps_in_a_word(zeta, f, g);
      const Word next_f = (Word(t.u) * f + Word(t.v) * g) >> word_steps;
      g = (Word(t.q) * f + Word(t.r) * g) >> word_steps;
      f = next_f;
      all = {t.u * all.u + t.v * all.q, t.u * all.v + t.v * all.r, t.q * all.u + t.r * all.q,
             t.q * all.v + t.r * all.r};
    }
    return all;
  }

  /// (a, b) = (t (a, b) + (a_of_p, b_of_p) p) / 2^radix; the division is exact.
  [[gnu::always_inline]] void transform(const Matrix& t, Number& a, Number& b, std::int64_t a_of_p,
                                        std::int64_t b_of_p) const {
    using Wide = SignedDoubleWord;
    Wide next_a = 0;
    Wide next_b = 0;
    const std::size_t n = limbs();
#pragma GCC unroll 5
    for (std::size_t i = 0; i < n; ++i) {
      next_a += Wide(t.u) * a[i] + Wide(t.v) * b[i] + Wide(a_of_p) * p_[i];
      next_b += Wide(t.q) * a[i] + Wide(t.r) * b[i] + Wide(b_of_p) * p_[i];
      if (i > 0) {
        a[i - 1] = static_cast<std::int64_t>(Word(next_a) & mask);
        b[i - 1] = static_cast<std::int64_t>(Word(next_b) & mask);
      }
      next_a >>= radix;
      next_b >>= radix;
    }
    a[limbs() - 1] = static_cast<std::int64_t>(next_a);
    b[limbs() - 1] = static_cast<std::int64_t>(next_b);
  }

  /// Adds p to a negative n, then negates n if `negate` is all ones.
  void lift_if_negative(Number& n, std::int64_t negate) const {
    const std::int64_t negative = sign(n);
    std::int64_t carry = 0;
    for (std::size_t i = 0; i < limbs(); ++i) {
      carry += ((n[i] + (p_[i] & negative)) ^ negate) - negate;
      n[i] = i + 1 < limbs() ? static_cast<std::int64_t>(Word(carry) & mask) : carry;
      carry >>= radix;
    }
  }

  std::size_t limbs_;
  std::size_t rounds_;
  Number p_{};
  Word minus_p_inverse_ = 0;
};

}  // namespace parcurve::detail
