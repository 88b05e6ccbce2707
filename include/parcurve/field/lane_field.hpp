#pragma once

#include <cassert>

#include "parcurve/field/element_table.hpp"
#include "parcurve/field/lanes/dispatch.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/term.hpp"
#include "parcurve/support/unset.hpp"

namespace parcurve {

/// GF(p) for eight requests at once, one in each SIMD lane, for any odd prime of up to MaxBits bits (579
/// at most). Constant time. field/lanes/modulus.hpp describes the representation.
template <std::size_t MaxBits>
class LaneField {
  using Word = detail::Word;
  using Quad = detail::Quad;
  /// Two independent groups of four let the CPU overlap one's carry chain with the other's products.
  static constexpr std::size_t groups = 2;
  static constexpr std::size_t capacity = detail::limbs_for_bits(MaxBits);
  static_assert(capacity <= detail::max_limbs);

 public:
  static constexpr std::size_t lanes = 4 * groups;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  struct Element : detail::Unset<Quad, groups * capacity> {};

  explicit LaneField(const mpz_class& p, Backend backend = Backend::automatic)
      : p_(detail::checked_modulus(p, MaxBits)),
        words_(detail::divide_up(detail::bit_length(p), 64)),
        modulus_(detail::make_lane_modulus(p)),
        limbs_(modulus_.shape.limbs),
        kernels_(detail::lane_kernels<PARCURVE_KERNEL_LIMBS(capacity)>(modulus_.shape, resolve(backend))),
        inverter_(p),
        zero_(raw(0)),
        raw_one_(raw(1)),
        one_(raw(radix())),
        radix_squared_(raw(radix() * radix())) {}

  const mpz_class& modulus() const { return p_; }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }

  Element add(const Element& a, const Element& b) const { return settled(lazy_add(a, b)); }
  Element sub(const Element& a, const Element& b) const { return settled(lazy_sub(a, b)); }
  Element neg(const Element& a) const { return lazy_sub(zero_, a); }
  Element mul(const Element& a, const Element& b) const {
    Element out;
    mul_sub(out, a, b, nullptr);
    return out;
  }
  Element sqr(const Element& a) const {
    Element out;
    sqr_sub(out, a, nullptr);
    return out;
  }

  /// All lanes share one inversion.
  Element inv(Element a) const {
    const auto was_zero = is_zero(a);
    assign_if(was_zero, a, one_);
    Element others = one_;
    for (std::size_t distance = 1; distance < lanes; distance *= 2) {
      const Element partner = exchanged(a, distance);
      mul_sub(others, others, partner, nullptr);
      mul_sub(a, a, partner, nullptr);
    }
    // Every lane of `a` now holds the product of all.
    std::array<Word, detail::divide_up(MaxBits, 64)> product;
    read_lane(mul(a, raw_one_), 0, product);
    inverter_.invert(product);
    for (std::size_t lane = 0; lane < lanes; ++lane) write_lane(a, lane, product);
    Element inverse = mul(mul(a, radix_squared_), others);
    assign_if(was_zero, inverse, zero_);
    return inverse;
  }

  /// A settled number is below p in size, so only all-zero limbs mean zero.
  Choice<lanes> is_zero(const Element& a) const {
    return ~Choice<lanes>::from_lanes([&](std::size_t lane) {
      Word bits = 0;
      for (std::size_t j = 0; j < limbs_; ++j) bits |= Word(limb(a, lane, j));
      return detail::nonzero_bit(bits);
    });
  }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    kernels_.blend(target.values.data(), source.values.data(), choice.masks_.data(), limbs_);
  }

  /// The same value in every lane.
  Element from_integer(const mpz_class& n) const { return raw(n * radix()); }
  mpz_class to_integer(const Element& a, std::size_t lane = 0) const {
    std::vector<Word> value(words_);
    read_lane(mul(a, raw_one_), lane, value);
    return detail::integer_of(value);
  }

  /// Constant-time conversion of values below p: lane after lane, each in `words()` 64-bit words, least
  /// significant first.
  std::size_t words() const { return words_; }
  Element from_words(std::span<const Word> values) const {
    Element a;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      write_lane(a, lane, values.subspan(lane * words_, words_));
    return mul(a, radix_squared_);
  }
  void to_words(const Element& a, std::span<Word> values) const {
    const Element plain = mul(a, raw_one_);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      read_lane(plain, lane, values.subspan(lane * words_, words_));
  }

 private:
  friend detail::ElementTable<LaneField>;
  friend detail::Lazy<LaneField>;
  template <std::size_t>
  friend class LimbField;

  Element lazy_add(const Element& a, const Element& b) const { return linear(kernels_.add, a, b); }
  Element lazy_sub(const Element& a, const Element& b) const { return linear(kernels_.subtract, a, b); }
  Element linear(detail::LaneKernels::Linear* kernel, const Element& a, const Element& b) const {
    Element out;
    kernel(out.values.data(), a.values.data(), b.values.data(), limbs_);
    return out;
  }
  Element settled(const Element& a) const {
    Element out;
    run(kernels_.settle, out, a, a, &a);
    return out;
  }
  void mul_sub(Element& out, const Element& a, const Element& b, const Element* c) const {
    run(kernels_.multiply, out, a, b, c);
  }
  void sqr_sub(Element& out, const Element& a, const Element* c) const { run(kernels_.square, out, a, a, c); }
  void run(detail::LaneKernels::Product* kernel, Element& out, const Element& a, const Element& b,
           const Element* c) const {
    kernel(out.values.data(), a.values.data(), b.values.data(), c != nullptr ? c->values.data() : nullptr,
           groups, modulus_);
    assert(detail::is_settled(out.values.data(), groups, modulus_));
  }

  mpz_class radix() const { return detail::power_of_two(detail::limb_bits * limbs_); }

  template <class AnyElement>
  auto& limb(AnyElement& a, std::size_t lane, std::size_t j) const {
    return a.values[lane / 4 * limbs_ + j].lane[lane % 4];
  }

  Element raw(const mpz_class& n) const {
    Element a;
    for (std::size_t group = 0; group < groups; ++group) {
      detail::split_balanced(detail::centred_residue(n, p_),
                             std::span(a.values).subspan(group * limbs_, limbs_));
    }
    return a;
  }

  Element exchanged(const Element& a, std::size_t distance) const {
    Element out;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t j = 0; j < limbs_; ++j) limb(out, lane, j) = limb(a, lane ^ distance, j);
    }
    return out;
  }

  /// Leaves a number of weight 2.
  void write_lane(Element& a, std::size_t lane, std::span<const Word> value) const {
    for (std::size_t j = 0; j < limbs_; ++j) {
      limb(a, lane, j) = std::int64_t(detail::bits_at(value, j * detail::limb_bits, detail::limb_bits));
    }
  }

  /// Writes a settled number as its residue in [0, p).
  void read_lane(const Element& a, std::size_t lane, std::span<Word> value) const {
    std::int64_t carry = 0;
    for (std::size_t j = 0; j < limbs_; ++j) carry = (carry + limb(a, lane, j)) >> detail::limb_bits;
    const std::int64_t negative = detail::opaque(carry);
    std::fill(value.begin(), value.end(), 0);
    carry = 0;
    for (std::size_t j = 0; j < limbs_; ++j) {
      carry += limb(a, lane, j) + (modulus_.prime[j].lane[0] & negative);
      detail::xor_bits_at(value, j * detail::limb_bits, Word(carry & detail::limb_mask));
      carry >>= detail::limb_bits;
    }
  }

  mpz_class p_;
  std::size_t words_;
  detail::LaneModulus modulus_;
  std::size_t limbs_;
  detail::LaneKernels kernels_;
  detail::Safegcd<MaxBits> inverter_;
  Element zero_;
  Element raw_one_;
  Element one_;
  Element radix_squared_;
};

namespace detail {

template <std::size_t MaxBits>
struct Lazy<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;
  using E = typename F::Element;

  static constexpr bool enabled = true;
  static constexpr bool fits(std::size_t product, std::size_t subtrahend) {
    return weights_fit(F::capacity, product, subtrahend);
  }
  static E add(const F& f, const E& a, const E& b) { return f.lazy_add(a, b); }
  static E sub(const F& f, const E& a, const E& b) { return f.lazy_sub(a, b); }
  static E settled(const F& f, const E& a) { return f.settled(a); }
  static void mul_sub(const F& f, E& out, const E& a, const E& b, const E* c) { f.mul_sub(out, a, b, c); }
  static void sqr_sub(const F& f, E& out, const E& a, const E* c) { f.sqr_sub(out, a, c); }
};

/// Packs limbs to 32 bits, in the order in which a scan reads them.
template <std::size_t MaxBits>
class ElementTable<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;

 public:
  ElementTable(const F& f, std::size_t rows, std::size_t entries)
      : f_(f), entries_(entries), quads_(rows * f.limbs_ * entries) {
    assert(entries <= max_table_entries);
  }

  void store(std::size_t row, std::size_t entry, const typename F::Element& a) {
    for (std::size_t j = 0; j < f_.limbs_; ++j) {
      quads_[(row * f_.limbs_ + j) * entries_ + entry] =
          packed([&](std::size_t lane) { return f_.limb(a, lane, j); });
    }
  }

  void scan(std::size_t row, const TableIndex<F>& index, typename F::Element& out) const {
    const Quad wanted = packed([&](std::size_t lane) { return index[lane]; });
    f_.kernels_.scan(out.values.data(), &quads_[row * f_.limbs_ * entries_], &wanted, entries_, f_.limbs_);
  }

 private:
  template <class Value>
  static Quad packed(Value value) {
    Quad q;
    for (std::size_t i = 0; i < 4; ++i)
      q.lane[i] = std::int64_t(Word(value(4 + i)) << 32 | std::uint32_t(value(i)));
    return q;
  }

  const F& f_;
  std::size_t entries_;
  std::vector<Quad> quads_;
};

}  // namespace detail
}  // namespace parcurve
