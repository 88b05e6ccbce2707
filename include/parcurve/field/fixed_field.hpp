#pragma once

#include <array>

#include "parcurve/field/field.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/words/montgomery.hpp"

namespace parcurve {

/// GF(p) in Montgomery form on 64-bit words, for any odd prime of up to MaxBits bits (8192 at most). Constant
/// time.
template <std::size_t MaxBits>
class FixedField {
  using Word = detail::Word;
  static constexpr std::size_t capacity = detail::divide_up(MaxBits, 64);
  static_assert(capacity <= detail::max_words);

 public:
  struct Element : std::array<Word, capacity> {
    Element() : std::array<Word, capacity>{} {}
    Element(const Element& other) {
      *this = other;
    }  // NOLINT(bugprone-copy-constructor-init): assigned instead
    Element& operator=(const Element& other) {
      if constexpr (capacity <= detail::max_unrolled_words) {
        detail::copy_words<capacity>(this->data(), other.data());
      } else {
        std::array<Word, capacity>::operator=(other);
      }
      return *this;
    }
  };
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  explicit FixedField(const mpz_class& p, Backend backend = Backend::automatic)
      : modulus_(detail::checked_modulus(p, MaxBits)),
        words_(detail::divide_up(detail::bit_length(p), 64)),
        inverter_(p),
        p_(raw(p)),
        kernels_(detail::word_kernels<capacity>(p_.data(), words_, resolve(backend))),
        minus_p_inverse_(detail::negated_inverse(p_[0])),
        raw_one_(raw(1)),
        one_(raw(detail::power_of_two(64 * words_) % p)),
        radix_squared_(raw(detail::power_of_two(128 * words_) % p)),
        radix_cubed_(mul(radix_squared_, radix_squared_)) {}

  const mpz_class& modulus() const { return modulus_; }
  static Element zero() { return {}; }
  const Element& one() const { return one_; }

  [[gnu::always_inline]] Element add(const Element& a, const Element& b) const {
    Element sum;
#ifdef __x86_64__
    if constexpr (capacity == 4) {
      detail::mulx::add_modulo(sum.data(), {a[0], a[1], a[2], a[3]}, {b[0], b[1], b[2], b[3]}, p_.data());
      return sum;
    }
#endif
    add_any_width(sum, a, b);
    return sum;
  }

  [[gnu::always_inline]] Element sub(const Element& a, const Element& b) const {
    Element difference;
#ifdef __x86_64__
    if constexpr (capacity == 4) {
      detail::mulx::subtract_modulo(difference.data(), {a[0], a[1], a[2], a[3]}, b.data(), p_.data());
      return difference;
    }
#endif
    subtract_any_width(difference, a, b);
    return difference;
  }

  [[gnu::always_inline]] Element mul(const Element& a, const Element& b) const {
    return product(kernels_.multiply, a, b);
  }
  [[gnu::always_inline]] Element sqr(const Element& a) const { return product(kernels_.square, a, a); }

  Element inv(Element a) const {
    inverter_.invert(a);
    return mul(a, radix_cubed_);
  }

  Choice<> is_zero(const Element& a) const {
    Word bits = 0;
    for (std::size_t i = 0; i < width(); ++i) bits |= a[i];
    return ~Choice<>::from_bit(detail::nonzero_bit(bits));
  }

  void assign_if(const Choice<>& choice, Element& target, const Element& source) const {
    const Word mask = choice.mask();
    const std::size_t n = width();
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) target[i] = detail::opaque((target[i] & ~mask) | (source[i] & mask));
  }

  /// out = entries[index], reading every entry.
  void scan(std::span<const Element> entries, const std::array<std::uint32_t, 1>& index, Element& out) const {
    const std::size_t n = width();
    std::array<Word, capacity> found{};
    for (std::uint32_t e = 0; e < entries.size(); ++e) {
      const Word mask = detail::opaque(0 - ((Word{index[0] ^ e} - 1) >> 63));
#pragma GCC unroll 9
      for (std::size_t i = 0; i < n; ++i) found[i] |= entries[e][i] & mask;
    }
    std::copy(found.begin(), found.end(), out.begin());
  }

  Element from_integer(const mpz_class& n) const {
    return mul(raw(detail::residue(n, modulus_)), radix_squared_);
  }
  mpz_class to_integer(const Element& a) const { return detail::integer_of(mul(a, raw_one_)); }

  /// Constant-time conversion of a value below p, in `words()` 64-bit words, least significant first.
  std::size_t words() const { return words_; }
  Element from_words(std::span<const Word> value) const {
    Element a{};
    std::copy_n(value.begin(), words_, a.begin());
    return mul(a, radix_squared_);
  }
  void to_words(const Element& a, std::span<Word> value) const {
    std::copy_n(mul(a, raw_one_).begin(), words_, value.begin());
  }

 private:
  /// The words past p's are zero. A narrow field adds them too, for the sake of a fixed trip count.
  std::size_t width() const { return capacity <= detail::max_unrolled_words ? capacity : words_; }

  [[gnu::noinline]] void add_any_width(Element& sum, const Element& a, const Element& b) const {
    const std::size_t n = width();
    detail::Carry carry = 0;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < n; ++i) sum[i] = detail::add_with_carry(a[i], b[i], carry);
    detail::subtract_modulo<capacity>(sum.data(), sum.data(), carry, p_.data(), p_.data(), n);
  }

  [[gnu::noinline]] void subtract_any_width(Element& difference, const Element& a, const Element& b) const {
    detail::subtract_modulo<capacity>(difference.data(), a.data(), 0, b.data(), p_.data(), width());
  }

  [[gnu::always_inline]] Element product(detail::WordProduct* kernel, const Element& a,
                                         const Element& b) const {
    Element out;
    kernel(out.data(), a.data(), b.data(), p_.data(), minus_p_inverse_, words_);
    return out;
  }

  static Element raw(const mpz_class& n) {
    Element a{};
    std::copy_n(detail::words_of(n, capacity).begin(), capacity, a.begin());
    return a;
  }

  mpz_class modulus_;
  std::size_t words_;
  detail::Safegcd<MaxBits> inverter_;
  Element p_;
  detail::WordKernels kernels_;
  Word minus_p_inverse_;
  Element raw_one_;
  Element one_;
  Element radix_squared_;
  Element radix_cubed_;
};

}  // namespace parcurve
