#pragma once

#include <memory>

#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/lane_shell.hpp"
#include "parcurve/support/uninitialised.hpp"

namespace parcurve::detail {

/// LaneShell's arithmetic in GF(2^m), on the words that backend/shared/carryless/kernel_table.hpp describes.
template <std::size_t MaxBits, std::size_t LaneCount>
class CarrylessArithmetic {
  using Single = CarrylessArithmetic<MaxBits, 1>;
  static constexpr std::size_t capacity = divide_up(MaxBits, 64);
  static_assert(capacity <= max_clmul_words && std::has_single_bit(LaneCount));

 public:
  static constexpr std::size_t lanes = LaneCount;
  static constexpr std::size_t max_bits = MaxBits;

  /// Reduced to whole words only, so one value has many forms.
  struct Element : Uninitialised<Word, capacity * lanes> {};

  const mpz_class& modulus() const { return polynomial_; }
  std::size_t words() const { return modulus_.words; }

  Element add(const Element& a, const Element& b) const {
    Element sum;
    kernels_.add(sum.values.data(), a.values.data(), b.values.data(), words(), lanes);
    return sum;
  }
  Element sub(const Element& a, const Element& b) const { return add(a, b); }
  Element mul(const Element& a, const Element& b) const {
    Element out;
    fused_mul(out, a, b, nullptr);
    return out;
  }
  Element sqr(const Element& a) const {
    Element out;
    fused_sqr(out, a);
    return out;
  }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    std::array<Word, lanes> masks;
    for (std::size_t lane = 0; lane < lanes; ++lane) masks[lane] = choice.mask(lane);
    kernels_.blend(target.values.data(), source.values.data(), masks.data(), words(), lanes);
  }

  // field/fast_paths.hpp describes these.
  void fused_mul(Element& out, const Element& a, const Element& b, const Element* less_b,
                 const auto&... less) const {
    kernels_.multiply(out.values.data(), operands_of(a, b, less_b, less...), lanes, modulus_);
  }
  void fused_sqr(Element& out, const Element& a, const auto&... less) const {
    kernels_.square(out.values.data(), operands_of<Element>(a, a, nullptr, less...), lanes, modulus_);
  }
  void scan(std::span<const Element> entries, const std::array<std::uint32_t, lanes>& index,
            Element& out) const {
    std::array<Word, lanes> wide;
    std::copy(index.begin(), index.end(), wide.begin());
    kernels_.scan(out.values.data(), entries[0].values.data(), sizeof(Element) / sizeof(Word), wide.data(),
                  entries.size(), words(), lanes);
  }

 protected:
  CarrylessArithmetic(const mpz_class& polynomial, Backend backend)
      : polynomial_(checked_polynomial(polynomial, MaxBits)),
        modulus_(polynomial),
        kernels_(carryless_kernels<capacity>(modulus_, lanes, resolve(backend))) {
    aligner_.values.fill(0);
    std::fill_n(aligner_.values.begin(), lanes, Word{1} << modulus_.padding);
    if constexpr (lanes > 1) single_.reset(new Single(polynomial, backend));
  }

  std::size_t limbs() const { return words(); }
  static auto& limb(auto& a, std::size_t lane, std::size_t j) { return a.values[j * lanes + lane]; }
  Element canonical(const Element& a) const { return mul(a, aligner_); }
  std::array<Word, lanes> nonzero_bits(const Element& a) const {
    const Element form = canonical(a);
    return or_of_limbs<lanes>(words(), [&](std::size_t lane, std::size_t j) { return limb(form, lane, j); });
  }
  mpz_class reduced(const mpz_class& n) const { return divide_polynomials(abs(n), polynomial_).second; }

  Element read_lanes(std::span<const Word> values) const {
    Element a;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t j = 0; j < words(); ++j) limb(a, lane, j) = values[lane * words() + j];
    }
    return a;
  }
  void write_lanes(const Element& a, std::span<Word> values) const {
    const Element aligned = canonical(a);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t j = 0; j < words(); ++j) {
        const Word next = j + 1 < words() ? limb(aligned, lane, j + 1) : 0;
        values[lane * words() + j] =
            limb(aligned, lane, j) >> modulus_.padding | next << 1 << (63 - modulus_.padding);
      }
    }
  }

  void invert_words(std::span<Word> value) const {
    if constexpr (lanes > 1) {
      single_->invert_words(value);
    } else {
      write_lanes(ItohTsujii::invert(*this, read_lanes(value)), value);
    }
  }

 private:
  template <std::size_t, std::size_t>
  friend class CarrylessArithmetic;

  mpz_class polynomial_;
  ClmulModulus modulus_;
  ClmulKernels kernels_;
  /// Times this, an element is its one reduced form, shifted to the top of its words.
  Element aligner_;
  std::shared_ptr<const Single> single_;
};

}  // namespace parcurve::detail
