#pragma once

#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/element_table.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/field/term.hpp"
#include "parcurve/support/uninitialised.hpp"
#include "parcurve/support/verify.hpp"

namespace parcurve {

/// GF(p) for eight requests at once, one in each SIMD lane, for any odd prime of up to MaxBits bits (575
/// at most). Constant time. field/lanes/modulus.hpp describes the representation.
template <std::size_t MaxBits>
class LaneField {
  using Word = detail::Word;
  using Quad = detail::Quad;
  static constexpr std::size_t groups = detail::lane_groups;
  static constexpr std::size_t capacity = detail::limbs_for_bits(MaxBits);
  static_assert(capacity <= detail::max_limbs);

 public:
  static constexpr std::size_t lanes = 4 * groups;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  struct Element : detail::Uninitialised<Quad, groups * capacity> {};

  explicit LaneField(const mpz_class& p, Backend backend = Backend::automatic)
      : p_(detail::checked_modulus(p, MaxBits)),
        words_(detail::divide_up(detail::bit_length(p), 64)),
        modulus_(detail::make_lane_modulus(p)),
        limbs_(modulus_.shape.limbs),
        kernels_(detail::lane_kernels<capacity>(modulus_.shape, resolve(backend))),
        inverter_(p),
        zero_(raw(0)),
        raw_one_(raw(1)),
        one_(raw(radix())),
        radix_squared_(raw(radix() * radix())),
        radix_cubed_(mul(radix_squared_, radix_squared_)) {}

  const mpz_class& modulus() const { return p_; }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }

  Element add(const Element& a, const Element& b) const { return settled(lazy_add(a, b)); }
  Element sub(const Element& a, const Element& b) const { return settled(lazy_sub(a, b)); }
  Element neg(const Element& a) const { return lazy_sub(zero_, a); }
  Element mul(const Element& a, const Element& b) const { return result_of(kernels_.multiply, a, b); }
  Element sqr(const Element& a) const { return result_of(kernels_.square, a, a); }

  /// All lanes share one inversion.
  Element inv(Element a) const {
    const auto was_zero = is_zero(a);
    assign_if(was_zero, a, one_);
    Element others = one_;
    for (std::size_t distance = 1; distance < lanes; distance *= 2) {
      const Element partner = exchanged(a, distance);
      others = mul(others, partner);
      a = mul(a, partner);
    }
    // Every lane of `a` now holds the product of all.
    std::array<Word, detail::divide_up(MaxBits, 64)> product;
    read_lane(a, 0, product);
    inverter_.invert(product);
    write_lane(a, 0, product);
    for (std::size_t j = 0; j < limbs_; ++j)
      a.values[j] = a.values[limbs_ + j] = detail::broadcast(limb(a, 0, j));
    Element inverse = mul(mul(a, radix_cubed_), others);
    assign_if(was_zero, inverse, zero_);
    return inverse;
  }

  /// A settled number is below p in size, so only all-zero limbs mean zero.
  Choice<lanes> is_zero(const Element& a) const {
    std::array<Quad, groups> bits{};
    for (std::size_t i = 0; i < limbs_; ++i) {
      for (std::size_t g = 0; g < groups; ++g) {
        for (std::size_t lane = 0; lane < 4; ++lane)
          bits[g].lane[lane] |= a.values[g * limbs_ + i].lane[lane];
      }
    }
    return ~Choice<lanes>::from_lanes(
        [&](std::size_t lane) { return detail::nonzero_bit(Word(bits[lane / 4].lane[lane % 4])); });
  }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    kernels_.blend(target.values.data(), source.values.data(), detail::ChoiceMasks::of(choice), limbs_);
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
  friend detail::Fusion<LaneField>;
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
  Element settled(const Element& a) const { return result_of(kernels_.settle, a, a); }
  Element result_of(detail::LaneKernels::Product* kernel, const Element& a, const Element& b) const {
    Element out;
    run(kernel, out, a, b, nullptr);
    return out;
  }
  void run(detail::LaneKernels::Product* kernel, Element& out, const Element& a, const Element& b,
           const Element* less_b, const auto&... less) const {
    static_assert(sizeof...(less) <= detail::max_lane_subtrahends);
    kernel(out.values.data(), detail::operands_of(a, b, less_b, less...), groups, modulus_);
    PARCURVE_CHECK(detail::is_settled(out.values.data(), groups, modulus_));
  }

  mpz_class radix() const { return detail::power_of_two(modulus_.radix_bits()); }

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
  Element radix_cubed_;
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
};

template <std::size_t MaxBits>
struct Fusion<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;
  using E = typename F::Element;

  static constexpr bool enabled = true;
  static void multiply(const F& f, E& out, const E& a, const E& b, const E* less_b, const auto&... less) {
    f.run(less_b != nullptr ? f.kernels_.multiply_difference : f.kernels_.multiply, out, a, b, less_b,
          less...);
  }
  static void square(const F& f, E& out, const E& a, const auto&... less) {
    f.run(f.kernels_.square, out, a, a, nullptr, less...);
  }
  static void scale(const F& f, E& out, const E& a, const E& small, const E& less) {
    f.run(f.kernels_.scale, out, a, small, nullptr, less);
  }
};

/// Packs limbs to 32 bits.
template <std::size_t MaxBits>
class ElementTable<LaneField<MaxBits>> {
  using F = LaneField<MaxBits>;

 public:
  ElementTable(const F& f, std::size_t rows, std::size_t entries)
      : f_(f), entries_(entries), quads_(rows * entries * f.limbs_) {}

  void store(std::size_t row, std::size_t entry, const typename F::Element& a) {
    f_.kernels_.pack(&quads_[(row * entries_ + entry) * f_.limbs_], a.values.data(), f_.limbs_);
  }

  void scan(std::size_t row, const TableDigits<F>& digits, typename F::Element& out) const {
    f_.kernels_.scan(out.values.data(), first_of(row), digits.data(), false, entries_, f_.limbs_);
  }
  /// Also negates the lanes whose digit is negative.
  void scan_signed(std::size_t row, const TableDigits<F>& digits, typename F::Element& out) const {
    f_.kernels_.scan(out.values.data(), first_of(row), digits.data(), true, entries_, f_.limbs_);
  }

 private:
  const Quad* first_of(std::size_t row) const { return &quads_[row * entries_ * f_.limbs_]; }

  const F& f_;
  std::size_t entries_;
  std::vector<Quad> quads_;
};

}  // namespace detail
}  // namespace parcurve
