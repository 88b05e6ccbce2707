#pragma once

#include <array>

#include "parcurve/support/choice.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve::detail {

/// Constant-time inversion modulo an odd prime of up to MaxBits bits, by division steps (Bernstein and
/// Yang, "Fast constant-time gcd computation and modular inversion", 2019).
template <std::size_t MaxBits>
class Safegcd {
 public:
  explicit Safegcd(const mpz_class& p)
      : limbs_(limbs_for(bit_length(p))), rounds_(divide_up(steps_for(bit_length(p)), radix)) {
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
    std::int64_t minus_delta = -1;
    for (std::size_t round = 0; round < rounds_; ++round) {
      const Matrix t = division_steps(minus_delta, f[0], g[0]);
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
    for (std::size_t i = 0; i < limbs_; ++i) xor_bits_at(value, radix * i, Word(d[i]));
  }

 private:
  static constexpr std::size_t radix = 62;
  static constexpr Word mask = (Word{1} << radix) - 1;
  static constexpr std::size_t limbs_for(std::size_t bits) { return divide_up(bits + 2, radix); }
  /// The paper's Theorem 11.2.
  static constexpr std::size_t steps_for(std::size_t bits) { return (49 * bits + 80) / 17; }

  /// The top limb in use carries the sign.
  using Number = std::array<std::int64_t, limbs_for(MaxBits)>;
  struct Matrix {
    std::int64_t u, v, q, r;
  };

  Number split(std::span<const Word> words) const {
    Number n{};
    for (std::size_t i = 0; i < limbs_; ++i)
      n[i] = static_cast<std::int64_t>(bits_at(words, radix * i, radix));
    return n;
  }

  std::int64_t sign(const Number& n) const { return opaque(n[limbs_ - 1] >> 63); }

  /// The effect on (f, g) of `radix` steps, scaled by 2^radix. It depends only on their low limbs.
  static Matrix division_steps(std::int64_t& minus_delta, Word f, Word g) {
    Word u = 1;
    Word v = 0;
    Word q = 0;
    Word r = 1;
    std::int64_t eta = minus_delta;
    for (std::size_t step = 0; step < radix; ++step) {
      const Word positive = opaque(Word(eta >> 63));
      const Word odd = opaque(0 - (g & 1));
      const Word swap = positive & odd;
      g += ((f ^ positive) - positive) & odd;
      q += ((u ^ positive) - positive) & odd;
      r += ((v ^ positive) - positive) & odd;
      eta = static_cast<std::int64_t>((Word(eta) ^ swap) + ~swap);
      f += g & swap;
      u = (u + (q & swap)) << 1;
      v = (v + (r & swap)) << 1;
      g >>= 1;
    }
    minus_delta = eta;
    return {std::int64_t(u), std::int64_t(v), std::int64_t(q), std::int64_t(r)};
  }

  /// (a, b) = (t (a, b) + (a_of_p, b_of_p) p) / 2^radix; the division is exact.
  void transform(const Matrix& t, Number& a, Number& b, std::int64_t a_of_p, std::int64_t b_of_p) const {
    using Wide = SignedDoubleWord;
    Wide next_a = 0;
    Wide next_b = 0;
    for (std::size_t i = 0; i < limbs_; ++i) {
      next_a += Wide(t.u) * a[i] + Wide(t.v) * b[i] + Wide(a_of_p) * p_[i];
      next_b += Wide(t.q) * a[i] + Wide(t.r) * b[i] + Wide(b_of_p) * p_[i];
      if (i > 0) {
        a[i - 1] = static_cast<std::int64_t>(Word(next_a) & mask);
        b[i - 1] = static_cast<std::int64_t>(Word(next_b) & mask);
      }
      next_a >>= radix;
      next_b >>= radix;
    }
    a[limbs_ - 1] = static_cast<std::int64_t>(next_a);
    b[limbs_ - 1] = static_cast<std::int64_t>(next_b);
  }

  /// Adds p to a negative n, then negates n if `negate` is all ones.
  void lift_if_negative(Number& n, std::int64_t negate) const {
    const std::int64_t negative = sign(n);
    std::int64_t carry = 0;
    for (std::size_t i = 0; i < limbs_; ++i) {
      carry += ((n[i] + (p_[i] & negative)) ^ negate) - negate;
      n[i] = i + 1 < limbs_ ? static_cast<std::int64_t>(Word(carry) & mask) : carry;
      carry >>= radix;
    }
  }

  std::size_t limbs_;
  std::size_t rounds_;
  Number p_{};
  Word minus_p_inverse_ = 0;
};

}  // namespace parcurve::detail
