#pragma once

#include "backend/words/routines.hpp"
#include "backend/words/scans.hpp"
#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/word_field.hpp"

namespace parcurve::detail {

/// WordField's arithmetic in the engines. It calls the generated routines for the prime's shape or, if there
/// are none, the kernels that FixedField would.
template <std::size_t Capacity>
class ShapedPrime {
  using Number = Words<Capacity>;

 public:
  static constexpr FastPaths offers{.half = true, .scan = true, .fused_products = true};

  /// The back end must be resolved.
  [[gnu::cold]] ShapedPrime(const mpz_class& p, Backend resolved)
      : backend(resolved), words_(divide_up(bit_length(p), 64)), scan_(word_scan_for<Capacity>(backend)) {
    std::ranges::copy(words_of(p, words_), constants_.begin());
    constants_[words_] = negated_inverse(constants_[0]);
    radix_bits_ = 64 * words_;
    const auto* const shape = std::ranges::find_if(
        prime_shapes, [&](const PrimeShape& one) { return one.stride() == Capacity && one.suits(p); });
    const PrimeRoutines* const generated =
        generated_routines(static_cast<std::size_t>(shape - prime_shapes.begin()), backend);
    if (generated == nullptr) {
      routines_.kernels = word_kernels<Capacity>({constants_.data(), words_}, backend);
      return;
    }
    routines_ = *generated;
    is_special_ = shape->prime != nullptr || shape->reduction != WordReduction::montgomery;
    if (shape->reduction != WordReduction::montgomery) radix_bits_ = 0;
    if (shape->reduction != WordReduction::wrapping) return;
    spare_bits_ = 64 * words_ - bit_length(p);
    gap_ = 0 - constants_[0];
    constants_[words_] = gap_ << spare_bits_;
  }

  const PrimeRoutines& routines() const { return routines_; }
  /// Whether the routines gain from the shape, and are not just those for any prime.
  bool is_special() const { return is_special_; }
  /// Each argument is an element, or the first of several.
  void run(Routine* routine, Number& out, const Number& a, const Number& b,
           const Choice<>& choice = {}) const {
    routine(out.data(), a.data(), b.data(), constants_.data(), choice.mask());
  }

  std::size_t radix_bits() const { return radix_bits_; }
  void make_least(Number& a) const {
    if (gap_ == 0) return;
    // Once the spare bits have wrapped round, it is below 2 p.
    Number t = a;
    Word wrapped = (t.back() >> 1 >> (63 - spare_bits_)) * gap_;
    t.back() &= ~Word{0} >> spare_bits_;
    Carry carry = 0;
#pragma GCC unroll 9
    for (Word& word : t) word = add_with_carry(word, std::exchange(wrapped, 0), carry);
    reduce_once(a.data(), t.data(), 0, constants_.data(), Capacity);
  }

  Number add(const Number& a, const Number& b) const { return sum(kernels().add, a, b); }
  Number subtract(const Number& a, const Number& b) const { return sum(kernels().subtract, a, b); }
  Number half(const Number& a) const { return sum(kernels().half, a, a); }
  Number multiply(const Number& a, const Number& b) const {
    Number out;
    product(kernels().multiply, out, a.data(), b.data());
    return out;
  }
  Number square(const Number& a) const {
    Number out;
    product(kernels().square, out, a.data(), a.data());
    return out;
  }

  // field/fast_paths.hpp describes these.
  void fused_mul(Number& out, const Number& a, const Number& b, const Number* less_b,
                 const auto&... less) const {
    if constexpr (Capacity == 4 && sizeof...(less) <= 1) {
      if (less_b == nullptr
              ? fused(routines_.multiply[sizeof...(less)], out, a, b, less...)
              : fused(routines_.multiply_difference[sizeof...(less)], out, a, b, *less_b, less...))
        return;
    }
    std::array<Word, Capacity> difference;
    if (less_b != nullptr)
      kernels().subtract(difference.data(), b.data(), less_b->data(), constants_.data(), words_);
    product(kernels().multiply, out, a.data(), less_b != nullptr ? difference.data() : b.data(), less...);
  }
  void fused_sqr(Number& out, const Number& a, const auto&... less) const {
    if constexpr (Capacity == 4 && sizeof...(less) <= 2) {
      if (fused(routines_.square[sizeof...(less)], out, a, a, less...)) return;
    }
    product(kernels().square, out, a.data(), a.data(), less...);
  }
  void scan(std::span<const Number> entries, std::uint32_t index, Number& out) const {
    scan_(out.data(), entries[0].data(), entries.size(), index);
  }

  const Backend backend;

 private:
  const WordKernels& kernels() const { return routines_.kernels; }

  Number sum(WordSum* kernel, const Number& a, const Number& b) const {
    Number out;
    kernel(out.data(), a.data(), b.data(), constants_.data(), words_);
    return out;
  }

  /// Gives whether there is such a routine.
  bool fused(FusedRoutine* routine, Number& out, const Number& a, const Number& b,
             const auto&... others) const {
    if (routine == nullptr) return false;
    const std::array<const Word*, 2> more{others.data()...};
    routine(out.data(), a.data(), b.data(), constants_.data(), more[0], more[1]);
    return true;
  }

  /// Only the last step writes `out`, which may be one of the subtrahends.
  void product(WordProduct* kernel, Number& out, const Word* a, const Word* b, const auto&... less) const {
    std::array<Word, Capacity> partial;
    std::size_t left = sizeof...(less);
    kernel(left == 0 ? out.data() : partial.data(), a, b, constants_.data(), constants_[words_], words_);
    (kernels().subtract(--left == 0 ? out.data() : partial.data(), partial.data(), less.data(),
                        constants_.data(), words_),
     ...);
  }

  std::size_t words_;
  WordScan* scan_;
  PrimeRoutines routines_;
  bool is_special_ = false;
  /// As a Routine takes them.
  std::array<Word, Capacity + 1> constants_{};
  std::size_t radix_bits_;
  /// For a prime that wraps round, which is 2^(64 Capacity - spare_bits_) - gap_. Otherwise zero.
  Word gap_ = 0;
  std::size_t spare_bits_ = 0;
};

/// Bits is 256 or 576.
template <std::size_t Bits>
using ShapedField = WordField<Bits, ShapedPrime<Bits / 64>>;

}  // namespace parcurve::detail
