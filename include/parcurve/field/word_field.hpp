#pragma once

#include <array>

#include "parcurve/backend/portable/carry.hpp"
#include "parcurve/backend/portable/word_scan.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/term.hpp"
#include "parcurve/support/backend.hpp"

namespace parcurve::detail {

/// GF(p) on 64-bit words, for an odd prime of up to MaxBits bits. Constant time.
///
/// Arithmetic has add, subtract, multiply and square on arrays of words, and `offers` its fast paths. An
/// element stands for itself over 2^radix_bits(), and is below p once it has been through `make_least`.
template <std::size_t MaxBits, class Arithmetic>
class WordField {
  static constexpr std::size_t capacity = divide_up(MaxBits, 64);

 public:
  using Element = Words<capacity>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  explicit WordField(const mpz_class& p, Backend backend = Backend::automatic)
      : modulus_(checked_modulus(p, MaxBits)),
        words_(divide_up(bit_length(p), 64)),
        inverter_(p),
        arithmetic_(p, resolve(backend)),
        raw_one_(mpz_class(1)),
        one_(power_of_two(arithmetic_.radix_bits()) % p),
        radix_squared_(power_of_two(2 * arithmetic_.radix_bits()) % p),
        radix_cubed_(mul(radix_squared_, radix_squared_)) {}

  const mpz_class& modulus() const { return modulus_; }
  const Arithmetic& arithmetic() const { return arithmetic_; }
  static Element zero() { return {}; }
  const Element& one() const { return one_; }

  [[gnu::always_inline]] Element add(const Element& a, const Element& b) const {
    return arithmetic_.add(a, b);
  }
  [[gnu::always_inline]] Element sub(const Element& a, const Element& b) const {
    return arithmetic_.subtract(a, b);
  }
  [[gnu::always_inline]] Element mul(const Element& a, const Element& b) const {
    return arithmetic_.multiply(a, b);
  }
  [[gnu::always_inline]] Element sqr(const Element& a) const { return arithmetic_.square(a); }

  // These three are there if the arithmetic offers them.
  Element half(const Element& a) const { return arithmetic_.half(a); }
  void fused_mul(Element& out, const Element& a, const Element& b, const Element* less_b,
                 const auto&... less) const {
    arithmetic_.fused_mul(out, a, b, less_b, less...);
  }
  void fused_sqr(Element& out, const Element& a, const auto&... less) const {
    arithmetic_.fused_sqr(out, a, less...);
  }

  Element inv(Element a) const {
    arithmetic_.make_least(a);
    inverter_.invert(a);
    return mul(a, radix_cubed_);
  }

  Choice<> is_zero(Element a) const {
    arithmetic_.make_least(a);
    Word bits = 0;
    for (std::size_t i = 0; i < width(); ++i) bits |= a[i];
    return ~Choice<>::from_bit(nonzero_bit(bits));
  }

  void assign_if(const Choice<>& choice, Element& target, const Element& source) const {
    const Word mask = choice.mask();
    const std::size_t n = width();
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) target[i] = opaque((target[i] & ~mask) | (source[i] & mask));
  }

  /// out = entries[index], reading every entry.
  void scan(std::span<const Element> entries, const std::array<std::uint32_t, 1>& index, Element& out) const {
    if constexpr (Arithmetic::offers.scan) {
      arithmetic_.scan(entries, index[0], out);
    } else {
      portable::word_scan::scan<capacity>(out.data(), width(), entries[0].data(), entries.size(), index[0]);
    }
  }

  Element from_integer(const mpz_class& n) const {
    return mul(Element(residue(n, modulus_)), radix_squared_);
  }
  mpz_class to_integer(const Element& a) const { return integer_of(plain(a)); }

  /// Constant-time conversion of a value below p, in `words()` 64-bit words, least significant first.
  std::size_t words() const { return words_; }
  Element from_words(std::span<const std::uint64_t> value) const {
    Element a{};
    std::copy_n(value.begin(), words_, a.begin());
    return mul(a, radix_squared_);
  }
  void to_words(const Element& a, std::span<std::uint64_t> value) const {
    std::copy_n(plain(a).begin(), words_, value.begin());
  }

 private:
  /// The words past p's are zero. A narrow field reads them too, for the sake of a fixed trip count.
  std::size_t width() const { return capacity <= max_unrolled_words ? capacity : words_; }

  Element plain(const Element& a) const {
    Element value = mul(a, raw_one_);
    arithmetic_.make_least(value);
    return value;
  }

  mpz_class modulus_;
  std::size_t words_;
  Safegcd<MaxBits> inverter_;
  Arithmetic arithmetic_;
  Element raw_one_;
  Element one_;
  Element radix_squared_;
  Element radix_cubed_;
};

}  // namespace parcurve::detail

template <std::size_t MaxBits, class Arithmetic>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::WordField<MaxBits, Arithmetic>> =
    Arithmetic::offers;
