#pragma once

#include <memory>

#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/element_table.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/support/uninitialised.hpp"

namespace parcurve {

/// GF(2^m) on carry-less multiplication, for any irreducible polynomial of degree up to MaxBits (2048 at
/// most), and for LaneCount requests at once. The modulus and the integers have one bit a coefficient.
/// Constant time.
template <std::size_t MaxBits, std::size_t LaneCount = 1>
class ClmulField {
  using Word = detail::Word;
  using Single = ClmulField<MaxBits>;
  static constexpr std::size_t capacity = detail::divide_up(MaxBits, 64);
  static_assert(capacity <= detail::max_clmul_words && std::has_single_bit(LaneCount));

 public:
  static constexpr std::size_t lanes = LaneCount;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  /// Reduced to whole words only, so one value has many forms.
  struct Element : detail::Uninitialised<Word, capacity * LaneCount> {};

  explicit ClmulField(const mpz_class& polynomial, Backend backend = Backend::automatic)
      : polynomial_(detail::checked_polynomial(polynomial, MaxBits)),
        modulus_(polynomial),
        kernels_(detail::carryless_kernels<capacity>(modulus_, LaneCount, resolve(backend))),
        zero_(from_integer(0)),
        one_(from_integer(1)),
        aligner_(zero_) {
    for (std::size_t lane = 0; lane < LaneCount; ++lane) aligner_.values[lane] = Word{1} << modulus_.padding;
    if constexpr (LaneCount > 1) single_ = std::make_shared<const Single>(polynomial, backend);
  }

  const mpz_class& modulus() const { return polynomial_; }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }

  Element add(const Element& a, const Element& b) const {
    Element sum;
    kernels_.add(sum.values.data(), a.values.data(), b.values.data(), words(), LaneCount);
    return sum;
  }
  Element sub(const Element& a, const Element& b) const { return add(a, b); }
  Element mul(const Element& a, const Element& b) const {
    Element out;
    run(kernels_.multiply, out, a, b, nullptr);
    return out;
  }
  Element sqr(const Element& a) const {
    Element out;
    run(kernels_.square, out, a, a, nullptr);
    return out;
  }

  /// out = a b - c and a^2 - c. c may be null, and `out` may be an operand.
  void mul_sub(Element& out, const Element& a, const Element& b, const Element* c) const {
    run(kernels_.multiply, out, a, b, nullptr, c != nullptr ? *c : zero_);
  }
  void sqr_sub(Element& out, const Element& a, const Element* c) const {
    run(kernels_.square, out, a, a, nullptr, c != nullptr ? *c : zero_);
  }

  /// All lanes share one inversion.
  Element inv(Element a) const {
    if constexpr (LaneCount == 1) {
      return ItohTsujii::invert(*this, a);
    } else {
      std::array<typename Single::Element, LaneCount> each;
      for (std::size_t i = 0; i < words() * LaneCount; ++i)
        each[i % LaneCount].values[i / LaneCount] = a.values[i];
      detail::invert_all(*single_, each, single_->one());
      for (std::size_t i = 0; i < words() * LaneCount; ++i)
        a.values[i] = each[i % LaneCount].values[i / LaneCount];
      return a;
    }
  }

  Choice<LaneCount> is_zero(const Element& a) const {
    const Element aligned = mul(a, aligner_);
    return ~Choice<LaneCount>::from_lanes([&](std::size_t lane) {
      Word bits = 0;
      for (std::size_t j = 0; j < words(); ++j) bits |= aligned.values[j * LaneCount + lane];
      return detail::nonzero_bit(bits);
    });
  }

  void assign_if(const Choice<LaneCount>& choice, Element& target, const Element& source) const {
    std::array<Word, LaneCount> masks;
    for (std::size_t lane = 0; lane < LaneCount; ++lane) masks[lane] = choice.mask(lane);
    kernels_.blend(target.values.data(), source.values.data(), masks.data(), words(), LaneCount);
  }

  /// out = entries[index] in each lane, reading every entry.
  void scan(std::span<const Element> entries, const std::array<std::uint32_t, LaneCount>& index,
            Element& out) const {
    std::array<Word, LaneCount> wide;
    std::copy(index.begin(), index.end(), wide.begin());
    kernels_.scan(out.values.data(), entries[0].values.data(), sizeof(Element) / sizeof(Word), wide.data(),
                  entries.size(), words(), LaneCount);
  }

  /// The same value in every lane.
  Element from_integer(const mpz_class& n) const {
    const auto value = detail::words_of(detail::divide_polynomials(abs(n), polynomial_).second, words());
    Element a;
    for (std::size_t i = 0; i < words() * LaneCount; ++i) a.values[i] = value[i / LaneCount];
    return a;
  }
  mpz_class to_integer(const Element& a, std::size_t lane = 0) const {
    std::vector<Word> values(words() * LaneCount);
    to_words(a, values);
    return detail::integer_of(std::span(values).subspan(lane * words(), words()));
  }

  /// Constant-time conversion: lane after lane, each in `words()` 64-bit words, least significant first.
  std::size_t words() const { return modulus_.words; }
  Element from_words(std::span<const Word> values) const {
    Element a;
    for (std::size_t i = 0; i < words() * LaneCount; ++i)
      a.values[i] = values[i % LaneCount * words() + i / LaneCount];
    return a;
  }
  void to_words(const Element& a, std::span<Word> values) const {
    const Element aligned = mul(a, aligner_);
    for (std::size_t i = 0; i < words() * LaneCount; ++i) {
      const Word next = i + LaneCount < words() * LaneCount ? aligned.values[i + LaneCount] : 0;
      values[i % LaneCount * words() + i / LaneCount] =
          aligned.values[i] >> modulus_.padding | next << 1 << (63 - modulus_.padding);
    }
  }

 private:
  friend detail::Fusion<ClmulField>;

  void run(detail::ClmulKernels::Product* kernel, Element& out, const Element& a, const Element& b,
           const Element* less_b, const auto&... less) const {
    kernel(out.values.data(), detail::operands_of(a, b, less_b, less...), LaneCount, modulus_);
  }

  mpz_class polynomial_;
  detail::ClmulModulus modulus_;
  detail::ClmulKernels kernels_;
  Element zero_;
  Element one_;
  /// Times this, an element is its one reduced form, shifted to the top of its words.
  Element aligner_;
  std::shared_ptr<const Single> single_;
};

template <std::size_t MaxBits, std::size_t LaneCount>
struct detail::Fusion<ClmulField<MaxBits, LaneCount>> {
  using F = ClmulField<MaxBits, LaneCount>;
  using E = typename F::Element;

  static constexpr bool enabled = true;
  static void multiply(const F& f, E& out, const E& a, const E& b, const E* less_b, const auto&... less) {
    f.run(f.kernels_.multiply, out, a, b, less_b, less...);
  }
  static void square(const F& f, E& out, const E& a, const auto&... less) {
    f.run(f.kernels_.square, out, a, a, nullptr, less...);
  }
};

}  // namespace parcurve
