#pragma once

#include <array>
#include <vector>

#include "parcurve/field/field.hpp"

namespace parcurve::detail {

template <class F>
class LanePacker;

/// `nonzero_bits` for limbs that are all zero for zero.
template <std::size_t Lanes, class Limb>
std::array<Word, Lanes> or_of_limbs(std::size_t limbs, const Limb& limb) {
  std::array<Word, Lanes> bits{};
  for (std::size_t j = 0; j < limbs; ++j) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < Lanes; ++lane) bits[lane] |= limb(lane, j);
  }
  return bits;
}

/// What every field of several lanes has in common: conversions, the test for zero, and one inversion for all
/// lanes. Constant time.
///
/// Arithmetic has `Element`, `lanes`, `max_bits`, `modulus`, `add`, `sub`, `mul`, `sqr` and `assign_if`, and
/// for the shell:
///
///   limbs(), limb(a, lane, j)    where each lane's limbs lie
///   nonzero_bits(a)              for each lane, a word that is zero just if its value is
///   read_lanes(words)            an element from plain values, lane after lane
///   write_lanes(a, words)        the way back
///   reduced(n)                   a public integer's residue
///   invert_words(words)          one value's inverse, in place
template <class Arithmetic>
class LaneShell : public Arithmetic {
 public:
  using Element = typename Arithmetic::Element;
  using Arithmetic::lanes;
  static constexpr bool constant_time = true;

  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }

  /// All lanes share one inversion. Each step multiplies a lane by its partner, so that in the end every lane
  /// of `a` holds the product of all, and each lane of `others` the product of all but itself.
  Element inv(Element a) const {
    const auto was_zero = is_zero(a);
    this->assign_if(was_zero, a, one_);
    Element others = one_;
    for (std::size_t distance = 1; distance < lanes; distance *= 2) {
      const Element partner = shuffled(a, [&](std::size_t lane) { return lane ^ distance; });
      others = distance == 1 ? partner : this->mul(others, partner);
      a = this->mul(a, partner);
    }
    std::array<Word, lanes * divide_up(Arithmetic::max_bits, 64)> values;
    this->write_lanes(a, values);
    this->invert_words(std::span(values).first(this->words()));
    Element inverse = this->mul(first_in_every_lane(values), others);
    this->assign_if(was_zero, inverse, zero_);
    return inverse;
  }

  Choice<lanes> is_zero(const Element& a) const {
    const std::array<Word, lanes> bits = this->nonzero_bits(a);
    return ~Choice<lanes>::from_lanes([&](std::size_t lane) { return nonzero_bit(bits[lane]); });
  }

  /// The same value in every lane.
  Element from_integer(const mpz_class& n) const {
    std::vector<Word> values = words_of(this->reduced(n), lanes * this->words());
    return first_in_every_lane(values);
  }
  mpz_class to_integer(const Element& a, std::size_t lane = 0) const {
    std::vector<Word> values(lanes * this->words());
    this->write_lanes(a, values);
    return integer_of(std::span(values).subspan(lane * this->words(), this->words()));
  }

  /// Constant-time conversion of reduced values: lane after lane, each in `words()` 64-bit words, least
  /// significant first.
  Element from_words(std::span<const std::uint64_t> values) const { return this->read_lanes(values); }
  void to_words(const Element& a, std::span<std::uint64_t> values) const { this->write_lanes(a, values); }

 protected:
  explicit LaneShell(const mpz_class& modulus, auto... arguments)
      : Arithmetic(modulus, arguments...), zero_(from_integer(0)), one_(from_integer(1)) {}

 private:
  template <class F>
  friend class LanePacker;

  /// Each lane takes the limbs of lane source(lane).
  template <class Source>
  Element shuffled(const Element& a, Source source) const {
    Element out;
    for (std::size_t j = 0; j < this->limbs(); ++j) {
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < lanes; ++lane)
        this->limb(out, lane, j) = this->limb(a, source(lane), j);
    }
    return out;
  }

  Element first_in_every_lane(std::span<Word> values) const {
    const std::size_t words = this->words();
    for (std::size_t lane = 1; lane < lanes; ++lane)
      std::copy_n(values.begin(), words, &values[lane * words]);
    return this->read_lanes(values);
  }

  Element zero_;
  Element one_;
};

}  // namespace parcurve::detail
