#pragma once

#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/fast_paths.hpp"

namespace parcurve::detail {

/// WordField's arithmetic for any prime that fits. It calls the kernels for the prime's width and shape.
template <std::size_t Capacity>
class AnyPrime {
  using Number = Words<Capacity>;
  static_assert(Capacity <= max_words);

 public:
  static constexpr FastPaths offers{};

  /// The back end must be resolved.
  AnyPrime(const mpz_class& p, Backend backend)
      : words_(divide_up(bit_length(p), 64)),
        p_(p),
        minus_inverse_(negated_inverse(p_[0])),
        kernels_(word_kernels<Capacity>({p_.data(), words_}, backend)) {}

  std::size_t radix_bits() const { return 64 * words_; }
  static void make_least(Number& /*a*/) {}

  [[gnu::always_inline]] Number add(const Number& a, const Number& b) const {
    if constexpr (Capacity == 4 && has_four_word_sums) return add_modulo(a, b, p_.data());
    return sum(kernels_.add, a, b);
  }
  [[gnu::always_inline]] Number subtract(const Number& a, const Number& b) const {
    if constexpr (Capacity == 4 && has_four_word_sums) return subtract_modulo(a, b, p_.data());
    return sum(kernels_.subtract, a, b);
  }

  [[gnu::always_inline]] Number multiply(const Number& a, const Number& b) const {
    return product(kernels_.multiply, a, b);
  }
  [[gnu::always_inline]] Number square(const Number& a) const { return product(kernels_.square, a, a); }

 private:
  [[gnu::always_inline]] Number sum(WordSum* kernel, const Number& a, const Number& b) const {
    Number out;
    kernel(out.data(), a.data(), b.data(), p_.data(), words_);
    return out;
  }

  [[gnu::always_inline]] Number product(WordProduct* kernel, const Number& a, const Number& b) const {
    Number out;
    kernel(out.data(), a.data(), b.data(), p_.data(), minus_inverse_, words_);
    return out;
  }

  std::size_t words_;
  Number p_;
  Word minus_inverse_;
  WordKernels kernels_;
};

}  // namespace parcurve::detail
