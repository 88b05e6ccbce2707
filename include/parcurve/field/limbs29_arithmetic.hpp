#pragma once

#include <bit>

#include "parcurve/backend/dispatch.hpp"
#include "parcurve/field/field.hpp"
#include "parcurve/field/safegcd.hpp"
#include "parcurve/support/uninitialised.hpp"
#include "parcurve/support/verify.hpp"

namespace parcurve::detail {

/// For tables and executors that call the kernels of a LaneField or a LimbField themselves.
struct Limbs29Access {
  static const LaneKernels& kernels(const auto& f) { return f.kernels(); }
  static const LaneModulus& modulus(const auto& f) { return f.lane_modulus(); }
};

/// LaneShell's arithmetic on the limbs that backend/shared/limbs29/modulus.hpp describes.
template <std::size_t MaxBits>
class Limbs29Arithmetic {
  static constexpr std::size_t groups = lane_groups;
  static constexpr std::size_t capacity = limbs_for_bits(MaxBits);
  static_assert(capacity <= max_limbs);

 public:
  static constexpr std::size_t lanes = 4 * groups;
  static constexpr std::size_t max_bits = MaxBits;

  struct Element : Uninitialised<Quad, groups * capacity> {};

  const mpz_class& modulus() const { return p_; }
  std::size_t words() const { return words_; }

  Element add(const Element& a, const Element& b) const { return settled(lazy_add(a, b)); }
  Element sub(const Element& a, const Element& b) const { return settled(lazy_sub(a, b)); }
  Element neg(const Element& a) const { return lazy_sub(raw_zero_, a); }
  Element mul(const Element& a, const Element& b) const { return result_of(kernels_.multiply, a, b); }
  Element sqr(const Element& a) const { return result_of(kernels_.square, a, a); }

  void assign_if(const Choice<lanes>& choice, Element& target, const Element& source) const {
    kernels_.blend(target.values.data(), source.values.data(), ChoiceMasks::of(choice), limbs_);
  }

  // field/fast_paths.hpp describes these.
  static constexpr bool weights_fit(std::size_t product, std::size_t subtrahend) {
    return detail::weights_fit(capacity, product, subtrahend);
  }
  Element lazy_add(const Element& a, const Element& b) const { return linear(kernels_.add, a, b); }
  Element lazy_sub(const Element& a, const Element& b) const { return linear(kernels_.subtract, a, b); }
  Element settled(const Element& a) const { return result_of(kernels_.settle, a, a); }
  void fused_mul(Element& out, const Element& a, const Element& b, const Element* less_b,
                 const auto&... less) const {
    run(less_b != nullptr ? kernels_.multiply_difference : kernels_.multiply, out, a, b, less_b, less...);
  }
  void fused_sqr(Element& out, const Element& a, const auto&... less) const {
    run(kernels_.square, out, a, a, nullptr, less...);
  }
  void mul_small(Element& out, const Element& a, const Element& small, const Element& less) const {
    run(kernels_.scale, out, a, small, nullptr, less);
  }

 protected:
  Limbs29Arithmetic(const mpz_class& p, Backend backend)
      : p_(checked_modulus(p, MaxBits)),
        words_(divide_up(bit_length(p), 64)),
        modulus_(make_lane_modulus(p)),
        limbs_(modulus_.shape.limbs),
        kernels_(lane_kernels<capacity>(modulus_.shape, resolve(backend))),
        inverter_(p),
        raw_zero_(raw(0)),
        raw_one_(raw(1)),
        radix_squared_(raw(power_of_two(2 * modulus_.radix_bits()))) {}

  std::size_t limbs() const { return limbs_; }
  auto& limb(auto& a, std::size_t lane, std::size_t j) const {
    return a.values[lane / 4 * limbs_ + j].lane[lane % 4];
  }
  /// A settled number is below p in size, so only all-zero limbs mean zero.
  std::array<Word, lanes> nonzero_bits(const Element& a) const {
    std::array<Quad, groups> bits;
    kernels_.any_bits(bits.data(), a.values.data(), limbs_);
    return std::bit_cast<std::array<Word, lanes>>(bits);
  }
  mpz_class reduced(const mpz_class& n) const { return residue(n, p_); }
  void invert_words(std::span<Word> value) const { inverter_.invert(value); }

  /// A prime that wraps round has no Montgomery form to enter or leave.
  Element read_lanes(std::span<const Word> values) const {
    Element a;
    kernels_.from_words(a.values.data(), values.data(), words_, limbs_);
    return modulus_.radix_bits() == 0 ? settled(a) : mul(a, radix_squared_);
  }
  void write_lanes(const Element& a, std::span<Word> values) const {
    const Element plain = modulus_.radix_bits() == 0 ? settled(a) : mul(a, raw_one_);
    kernels_.to_words(values.data(), plain.values.data(), words_, modulus_);
  }

 private:
  friend Limbs29Access;

  const LaneKernels& kernels() const { return kernels_; }
  const LaneModulus& lane_modulus() const { return modulus_; }

  Element linear(LaneKernels::Linear* kernel, const Element& a, const Element& b) const {
    Element out;
    kernel(out.values.data(), a.values.data(), b.values.data(), limbs_);
    return out;
  }
  Element result_of(LaneKernels::Product* kernel, const Element& a, const Element& b) const {
    Element out;
    run(kernel, out, a, b, nullptr);
    return out;
  }
  void run(LaneKernels::Product* kernel, Element& out, const Element& a, const Element& b,
           const Element* less_b, const auto&... less) const {
    static_assert(sizeof...(less) <= max_lane_subtrahends);
    kernel(out.values.data(), operands_of(a, b, less_b, less...), groups, modulus_);
    PARCURVE_CHECK(is_settled(out.values.data(), groups, modulus_));
  }

  Element raw(const mpz_class& n) const {
    Element a;
    for (std::size_t group = 0; group < groups; ++group)
      split_balanced(centred_residue(n, p_), std::span(a.values).subspan(group * limbs_, limbs_));
    return a;
  }

  mpz_class p_;
  std::size_t words_;
  LaneModulus modulus_;
  std::size_t limbs_;
  LaneKernels kernels_;
  Safegcd<MaxBits> inverter_;
  Element raw_zero_;
  Element raw_one_;
  Element radix_squared_;
};

}  // namespace parcurve::detail
