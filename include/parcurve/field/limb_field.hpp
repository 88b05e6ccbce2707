#pragma once

#include "parcurve/field/lane_field.hpp"

namespace parcurve {

/// GF(p) for one request in LaneField's limbs, so that the Lanes executor needs no conversions. Constant
/// time. Its own arithmetic fills all the lanes for one result, so with any other executor use FixedField.
template <std::size_t MaxBits>
class LimbField {
  using Wide = LaneField<MaxBits>;
  static constexpr std::size_t capacity = detail::limbs_for_bits(MaxBits);

 public:
  using Element = std::array<std::int64_t, capacity>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = true;
  static constexpr std::size_t max_bits = MaxBits;

  explicit LimbField(const mpz_class& p, Backend backend = Backend::automatic)
      : wide_(p, backend), one_(narrow(wide_.one())) {}

  const mpz_class& modulus() const { return wide_.modulus(); }
  static Element zero() { return {}; }
  const Element& one() const { return one_; }
  Element add(const Element& a, const Element& b) const { return narrow(wide_.add(widen(a), widen(b))); }
  Element sub(const Element& a, const Element& b) const { return narrow(wide_.sub(widen(a), widen(b))); }
  Element mul(const Element& a, const Element& b) const { return narrow(wide_.mul(widen(a), widen(b))); }
  Element sqr(const Element& a) const { return mul(a, a); }
  Element inv(const Element& a) const { return narrow(wide_.inv(widen(a))); }

  static Element neg(Element a) {
    for (std::int64_t& limb : a) limb = -limb;
    return a;
  }
  static Choice<> is_zero(const Element& a) {
    std::int64_t bits = 0;
    for (const std::int64_t limb : a) bits |= limb;
    return ~Choice<>::from_bit(detail::nonzero_bit(static_cast<std::uint64_t>(bits)));
  }
  static void assign_if(const Choice<>& choice, Element& target, const Element& source) {
    const auto mask = static_cast<std::int64_t>(choice.mask());
    for (std::size_t j = 0; j < capacity; ++j)
      target[j] = detail::opaque((target[j] & ~mask) | (source[j] & mask));
  }

  Element from_integer(const mpz_class& n) const { return narrow(wide_.from_integer(n)); }
  mpz_class to_integer(const Element& a) const { return wide_.to_integer(widen(a)); }
  /// These two are constant-time, for a value below p in as many 64-bit words as p has.
  Element from_words(std::span<const std::uint64_t> value) const {
    std::array<std::uint64_t, Wide::lanes * detail::divide_up(MaxBits, 64)> each{};
    std::copy_n(value.begin(), wide_.words(), each.begin());
    return narrow(wide_.from_words(each));
  }
  void to_words(const Element& a, std::span<std::uint64_t> value) const {
    std::array<std::uint64_t, Wide::lanes * detail::divide_up(MaxBits, 64)> each;
    wide_.to_words(widen(a), each);
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = i < wide_.words() ? each[i] : 0;
  }

 private:
  friend detail::Limbs29Access;

  const detail::LaneKernels& kernels() const { return detail::Limbs29Access::kernels(wide_); }
  const detail::LaneModulus& lane_modulus() const { return detail::Limbs29Access::modulus(wide_); }
  std::size_t limbs() const { return lane_modulus().shape.limbs; }

  typename Wide::Element widen(const Element& a) const {
    typename Wide::Element wide;
    for (std::size_t i = 0; i < detail::lane_groups * limbs(); ++i)
      wide.values[i] = detail::broadcast(a[i % limbs()]);
    return wide;
  }
  Element narrow(const typename Wide::Element& wide) const {
    Element a{};
    for (std::size_t j = 0; j < limbs(); ++j) a[j] = wide.values[j].lane[0];
    return a;
  }

  Wide wide_;
  Element one_;
};

template <std::size_t MaxBits>
inline constexpr FastPaths fast_paths<LimbField<MaxBits>>{.neg = true};

}  // namespace parcurve
