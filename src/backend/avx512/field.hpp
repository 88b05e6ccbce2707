#pragma once

#include "backend/avx512/kernel_table.hpp"
#include "parcurve/field/lane_shell.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/support/uninitialised.hpp"

namespace parcurve::detail {

/// LaneShell's arithmetic on 52-bit limbs, in Montgomery form and always in [0, p).
template <std::size_t MaxBits>
class IfmaArithmetic {
  static constexpr std::size_t capacity = divide_up(MaxBits, ifma_bits);
  static_assert(capacity <= max_ifma_limbs);

 public:
  static constexpr std::size_t lanes = 8;
  static constexpr std::size_t max_bits = MaxBits;
  struct Element : Uninitialised<Octet, capacity> {};

  const mpz_class& modulus() const { return p_; }
  std::size_t words() const { return words_; }

  Element add(const Element& a, const Element& b) const { return run(kernels_.add, a, b); }
  Element sub(const Element& a, const Element& b) const { return run(kernels_.subtract, a, b); }
  Element mul(const Element& a, const Element& b) const { return run(kernels_.multiply, a, b); }
  Element sqr(const Element& a) const { return mul(a, a); }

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

 protected:
  IfmaArithmetic(const mpz_class& p, IfmaKernels (*kernels)(std::size_t))
      : p_(checked_modulus(p, MaxBits)),
        words_(divide_up(bit_length(p), 64)),
        limbs_(divide_up(bit_length(p), ifma_bits)),
        kernels_(kernels(limbs_)),
        inverter_(p),
        raw_one_(raw(1)),
        radix_squared_(raw(power_of_two(2 * limbs_ * ifma_bits) % p)) {
    std::copy_n(raw(p).values.begin(), limbs_, modulus_.prime.begin());
    modulus_.minus_inverse.lane.fill(negated_inverse(words_of(p, 1)[0]) & ifma_mask);
  }

  std::size_t limbs() const { return limbs_; }
  static auto& limb(auto& a, std::size_t lane, std::size_t j) { return a.values[j].lane[lane]; }
  std::array<Word, lanes> nonzero_bits(const Element& a) const {
    return or_of_limbs<lanes>(limbs_, [&](std::size_t lane, std::size_t j) { return limb(a, lane, j); });
  }
  mpz_class reduced(const mpz_class& n) const { return residue(n, p_); }
  void invert_words(std::span<Word> value) const { inverter_.invert(value); }

  Element read_lanes(std::span<const Word> values) const {
    Element a;
    for (std::size_t lane = 0; lane < lanes; ++lane) set_lane(a, lane, values.subspan(lane * words_, words_));
    return mul(a, radix_squared_);
  }
  void write_lanes(const Element& a, std::span<Word> values) const {
    const Element plain = mul(a, raw_one_);
    std::fill_n(values.begin(), lanes * words_, 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t j = 0; j < limbs_; ++j)
        xor_bits_at(values.subspan(lane * words_, words_), j * ifma_bits, limb(plain, lane, j));
    }
  }

 private:
  void set_lane(Element& a, std::size_t lane, std::span<const Word> value) const {
    for (std::size_t j = 0; j < limbs_; ++j) limb(a, lane, j) = bits_at(value, j * ifma_bits, ifma_bits);
  }

  Element run(IfmaKernels::Binary* kernel, const Element& a, const Element& b) const {
    Element out;
    kernel(out.values.data(), a.values.data(), b.values.data(), modulus_);
    return out;
  }

  Element raw(const mpz_class& n) const {
    const auto value = words_of(n, words_);
    Element a;
    for (std::size_t lane = 0; lane < lanes; ++lane) set_lane(a, lane, value);
    return a;
  }

  mpz_class p_;
  std::size_t words_;
  std::size_t limbs_;
  IfmaKernels kernels_;
  IfmaModulus modulus_{};
  Safegcd<MaxBits> inverter_;
  Element raw_one_;
  Element radix_squared_;
};

/// GF(p) for eight requests at once. Constant time.
template <std::size_t MaxBits>
class IfmaField : public LaneShell<IfmaArithmetic<MaxBits>> {
 public:
  /// `kernels` gives those of the CPU or of the model, for a limb count.
  IfmaField(const mpz_class& p, IfmaKernels (*kernels)(std::size_t)) : IfmaField::LaneShell(p, kernels) {}
};

}  // namespace parcurve::detail

template <std::size_t MaxBits>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::detail::IfmaField<MaxBits>>{.scan = true};
