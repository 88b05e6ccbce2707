#pragma once

#ifdef __x86_64__
#include "parcurve/backend/avx2/mulx.hpp"
#include "parcurve/field/word_field.hpp"

/// WordField's arithmetic for two families of four-word primes. A type for each lets a point formula be
/// compiled with its products inline, so that independent ones overlap.
namespace parcurve::detail::avx2 {

/// A product is the full eight words, then Prime's `reduce(low, high)`.
template <class Prime>
struct ReducedProducts {
  Four multiply(const Four& a, const Four& b) const {
    Four low;
    Four high;
    wide_product(low, high, a.data(), b.data());
    return static_cast<const Prime*>(this)->reduce(low, high);
  }
  Four square(const Four& a) const {
    Four low;
    Four high;
    wide_square(low, high, a.data());
    return static_cast<const Prime*>(this)->reduce(low, high);
  }
};

/// p = w3 2^192 + w1 2^64 - 1, such as P-256's. A Montgomery step is two products, and needs no quotient.
class SparsePrime : public ReducedProducts<SparsePrime> {
 public:
  static constexpr FastPaths offers{.half = true, .scan = true, .inline_products = true};

  static bool suits(const mpz_class& p) {
    const auto w = words_of(p, 4);
    return bit_length(p) > 192 && bit_length(p) <= 256 && w[0] == ~Word{0} && w[1] != ~Word{0} && w[2] == 0;
  }
  SparsePrime(const mpz_class& p, Backend /*backend*/) : p_(p), w1_(p_[1] + 1) {}

  static std::size_t radix_bits() { return 256; }
  static void make_least(Four& /*a*/) {}

  [[gnu::always_inline]] Four add(const Four& a, const Four& b) const { return add_modulo(a, b, p_.data()); }
  [[gnu::always_inline]] Four subtract(const Four& a, const Four& b) const {
    return subtract_modulo(a, b, p_.data());
  }
  [[gnu::always_inline]] Four half(const Four& a) const { return halve_modulo(a, p_.data()); }

 private:
  friend ReducedProducts;

  [[gnu::always_inline]] Four reduce(Four& t, const Four& upper) const {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      Word top = 0;
      Word low = 0;
      asm("mulx %[w1], %[low], %[top]\n\t add %[low], %[t1]\n\t adc %[top], %[t2]\n\t"
          "mulx %[w3], %[low], %[top]\n\t adc %[low], %[t3]\n\t adc $0, %[top]"
          : [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [top] "=&r"(top), [low] "=&r"(low)
          : "d"(t[0]), [w1] "m"(w1_), [w3] "m"(p_[3])
          : "cc");
      shift_in(t, top);
    }
    return add(t, upper);
  }

  Four p_;
  Word w1_;
};

/// p = 2^255 - c or 2^256 - c, for a small c. A number is any four words that are congruent to it, and what
/// passes 2^256 wraps round to the bottom.
class WrappingPrime : public ReducedProducts<WrappingPrime> {
 public:
  static constexpr FastPaths offers{.half = true, .scan = true, .mul_small = true, .inline_products = true};

  static bool suits(const mpz_class& p) {
    return (bit_length(p) == 255 || bit_length(p) == 256) && bit_length(power_of_two(bit_length(p)) - p) < 62;
  }
  WrappingPrime(const mpz_class& p, Backend /*backend*/)
      : p_(p), wrap_(words_of(power_of_two(256) % p, 1)[0]) {}

  static std::size_t radix_bits() { return 0; }
  void make_least(Four& a) const {
    for (int i = 0; i < 2; ++i) a = subtract_modulo(a, p_, p_.data());
  }

  /// A second carry leaves less than wrap_, so the third sum has none.
  [[gnu::always_inline]] Four add(Four a, const Four& b) const {
    Word c = 0;
    asm("add %[b0], %[a0]\n\t adc %[b1], %[a1]\n\t adc %[b2], %[a2]\n\t adc %[b3], %[a3]\n\t"
        "cmovc %[wrap], %[c]\n\t add %[c], %[a0]\n\t adc $0, %[a1]\n\t adc $0, %[a2]\n\t adc $0, %[a3]\n\t"
        "mov $0, %k[c]\n\t cmovc %[wrap], %[c]\n\t add %[c], %[a0]"
        : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [c] "+&r"(c)
        : [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [b3] "m"(b[3]), [wrap] "m"(wrap_)
        : "cc");
    return a;
  }
  [[gnu::always_inline]] Four subtract(Four a, const Four& b) const {
    Word c = 0;
    asm("sub %[b0], %[a0]\n\t sbb %[b1], %[a1]\n\t sbb %[b2], %[a2]\n\t sbb %[b3], %[a3]\n\t"
        "cmovc %[wrap], %[c]\n\t sub %[c], %[a0]\n\t sbb $0, %[a1]\n\t sbb $0, %[a2]\n\t sbb $0, %[a3]\n\t"
        "mov $0, %k[c]\n\t cmovc %[wrap], %[c]\n\t sub %[c], %[a0]"
        : [a0] "+&r"(a[0]), [a1] "+&r"(a[1]), [a2] "+&r"(a[2]), [a3] "+&r"(a[3]), [c] "+&r"(c)
        : [b0] "m"(b[0]), [b1] "m"(b[1]), [b2] "m"(b[2]), [b3] "m"(b[3]), [wrap] "m"(wrap_)
        : "cc");
    return a;
  }
  [[gnu::always_inline]] Four half(const Four& a) const { return halve_modulo(a, p_.data()); }
  [[gnu::always_inline]] Four scale(const Four& a, Word factor) const {
    Four t;
    Word top = 0;
    first_row(t[0], t[1], t[2], t[3], top, factor, a.data());
    return wrapped(t, top);
  }

 private:
  friend ReducedProducts;

  /// t + 2^256 upper.
  [[gnu::always_inline]] Four reduce(Four& t, Four& upper) const {
    Word top = 0;
    Word spare = 0;
    asm("mulx %[u0], %[u0], %[spare]\n\t add %[u0], %[t0]\n\t adc %[spare], %[t1]\n\t"
        "mulx %[u2], %[u2], %[spare]\n\t adc %[u2], %[t2]\n\t adc %[spare], %[t3]\n\t"
        "mulx %[u3], %[u3], %[top]\n\t adc $0, %[top]\n\t"
        "mulx %[u1], %[u1], %[spare]\n\t add %[u1], %[t1]\n\t adc %[spare], %[t2]\n\t"
        "adc %[u3], %[t3]\n\t adc $0, %[top]"
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [u0] "+&r"(upper[0]),
          [u1] "+&r"(upper[1]), [u2] "+&r"(upper[2]), [u3] "+&r"(upper[3]), [top] "=&r"(top),
          [spare] "=&r"(spare)
        : "d"(wrap_)
        : "cc");
    return wrapped(t, top);
  }

  /// t + 2^256 top. A carry leaves less than 2^127, so the last sum stays in two words.
  [[gnu::always_inline]] Four wrapped(Four& t, Word top) const {
    Word high = 0;
    asm("mulx %[top], %[top], %[high]\n\t"
        "add %[top], %[t0]\n\t adc %[high], %[t1]\n\t adc $0, %[t2]\n\t adc $0, %[t3]\n\t"
        "mov $0, %k[top]\n\t cmovc %%rdx, %[top]\n\t add %[top], %[t0]\n\t adc $0, %[t1]"
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [top] "+&r"(top),
          [high] "=&r"(high)
        : "d"(wrap_)
        : "cc");
    return t;
  }

  Four p_;
  Word wrap_;
};

}  // namespace parcurve::detail::avx2
#endif
