#pragma once

#include "backend/avx512/kernel_table.hpp"
#include "parcurve/field/fixed_field.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/support/uninitialised.hpp"

namespace parcurve::detail {

/// GF(p) for eight requests at once on 52-bit limbs, with the members of LaneField. Constant time.
template <std::size_t MaxBits>
class IfmaField {
  static constexpr std::size_t capacity = divide_up(MaxBits, ifma_bits);
  static_assert(capacity <= max_ifma_limbs);

 public:
  static constexpr std::size_t lanes = 8;
  static constexpr bool constant_time = true;
  struct Element : Uninitialised<Octet, capacity> {};

  /// `kernels` gives those of the CPU or of the model, for a limb count.
  IfmaField(const mpz_class& p, IfmaKernels (*kernels)(std::size_t))
      : single_(p),
        limbs_(divide_up(bit_length(p), ifma_bits)),
        kernels_(kernels(limbs_)),
        zero_(raw(0)),
        raw_one_(raw(1)),
        one_(from_integer(1)),
        radix_squared_(from_integer(power_of_two(ifma_bits * limbs_))) {
    std::copy_n(raw(p).values.begin(), limbs_, modulus_.prime.begin());
    modulus_.minus_inverse.lane.fill(negated_inverse(words_of(p, 1)[0]) & ifma_mask);
  }

  const mpz_class& modulus() const { return single_.modulus(); }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }
  Element add(const Element& a, const Element& b) const { return run(kernels_.add, a, b); }
  Element sub(const Element& a, const Element& b) const { return run(kernels_.subtract, a, b); }
  Element mul(const Element& a, const Element& b) const { return run(kernels_.multiply, a, b); }
  Element sqr(const Element& a) const { return mul(a, a); }

  Element inv(const Element& a) const {
    SecretVector<Word> values(lanes * words());
    const auto lane_of = [&](std::size_t lane) { return std::span(values).subspan(lane * words(), words()); };
    to_words(a, values);
    std::array<typename FixedField<MaxBits>::Element, lanes> each;
    for (std::size_t lane = 0; lane < lanes; ++lane) each[lane] = single_.from_words(lane_of(lane));
    invert_all(single_, each, single_.one());
    for (std::size_t lane = 0; lane < lanes; ++lane) single_.to_words(each[lane], lane_of(lane));
    return from_words(values);
  }

  Choice<lanes> is_zero(const Element& a) const {
    return ~Choice<lanes>::from_lanes([&](std::size_t lane) {
      Word bits = 0;
      for (std::size_t j = 0; j < limbs_; ++j) bits |= a.values[j].lane[lane];
      return nonzero_bit(bits);
    });
  }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    Octet masks;
    for (std::size_t lane = 0; lane < lanes; ++lane) masks.lane[lane] = choice.mask(lane);
    kernels_.blend(target.values.data(), source.values.data(), masks, limbs_);
  }

  void scan(std::span<const Element> entries, const std::array<std::uint32_t, lanes>& index,
            Element& out) const {
    Octet wide;
    std::copy(index.begin(), index.end(), wide.lane.begin());
    kernels_.scan(out.values.data(), entries[0].values.data(), capacity, wide, entries.size());
  }

  Element from_integer(const mpz_class& n) const { return raw(residue(n << ifma_bits * limbs_, modulus())); }
  mpz_class to_integer(const Element& a) const {
    std::vector<Word> values(lanes * words());
    to_words(a, values);
    return integer_of(std::span(values).first(words()));
  }

  std::size_t words() const { return single_.words(); }
  Element from_words(std::span<const Word> values) const {
    Element a;
    for (std::size_t i = 0; i < lanes * limbs_; ++i)
      a.values[i / lanes].lane[i % lanes] =
          bits_at(values.subspan(i % lanes * words(), words()), i / lanes * ifma_bits, ifma_bits);
    return mul(a, radix_squared_);
  }
  void to_words(const Element& a, std::span<Word> values) const {
    const Element plain = mul(a, raw_one_);
    std::fill(values.begin(), values.end(), 0);
    for (std::size_t i = 0; i < lanes * limbs_; ++i)
      xor_bits_at(values.subspan(i % lanes * words(), words()), i / lanes * ifma_bits,
                  plain.values[i / lanes].lane[i % lanes]);
  }

 private:
  Element run(IfmaKernels::Binary* kernel, const Element& a, const Element& b) const {
    Element out;
    kernel(out.values.data(), a.values.data(), b.values.data(), modulus_);
    return out;
  }

  Element raw(const mpz_class& n) const {
    const auto value = words_of(n, words());
    Element a;
    for (std::size_t i = 0; i < lanes * limbs_; ++i)
      a.values[i / lanes].lane[i % lanes] = bits_at(value, i / lanes * ifma_bits, ifma_bits);
    return a;
  }

  FixedField<MaxBits> single_;
  std::size_t limbs_;
  IfmaKernels kernels_;
  IfmaModulus modulus_{};
  Element zero_;
  Element raw_one_;
  Element one_;
  Element radix_squared_;
};

}  // namespace parcurve::detail
