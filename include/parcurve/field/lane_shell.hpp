#pragma once

#include <array>
#include <vector>

#include "parcurve/field/field.hpp"

namespace parcurve::detail {

/// What every field of several lanes has in common: conversions, the test for zero, and one inversion for all
/// lanes. Constant time.
///
/// Arithmetic has `Element`, `lanes`, `max_bits`, `modulus`, `add`, `sub`, `mul`, `sqr` and `assign_if`, and
/// for the shell:
///
///   limbs(), limb(a, lane, j)    where each lane's limbs lie
///   canonical(a)                 a form whose limbs are all zero just if a is
///   write_lane(a, lane, words)   a value as plain limbs; from_plain(a) then makes an element of all lanes
///   to_plain(a), read_lane       the way back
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
    std::array<Word, divide_up(Arithmetic::max_bits, 64)> storage{};
    const std::span product(storage.data(), this->words());
    this->read_lane(this->to_plain(a), 0, product);
    this->invert_words(product);
    Element inverse = this->mul(in_every_lane(product), others);
    this->assign_if(was_zero, inverse, zero_);
    return inverse;
  }

  Choice<lanes> is_zero(const Element& a) const {
    const auto& form = this->canonical(a);
    std::array<Word, lanes> bits{};
    for (std::size_t j = 0; j < this->limbs(); ++j) {
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < lanes; ++lane) bits[lane] |= Word(this->limb(form, lane, j));
    }
    return ~Choice<lanes>::from_lanes([&](std::size_t lane) { return nonzero_bit(bits[lane]); });
  }

  /// The same value in every lane.
  Element from_integer(const mpz_class& n) const {
    return in_every_lane(words_of(this->reduced(n), this->words()));
  }
  mpz_class to_integer(const Element& a, std::size_t lane = 0) const {
    std::vector<Word> value(this->words());
    this->read_lane(this->to_plain(a), lane, value);
    return integer_of(value);
  }

  /// Constant-time conversion of reduced values: lane after lane, each in `words()` 64-bit words, least
  /// significant first.
  Element from_words(std::span<const std::uint64_t> values) const {
    Element a;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      this->write_lane(a, lane, values.subspan(lane * this->words(), this->words()));
    return this->from_plain(a);
  }
  void to_words(const Element& a, std::span<std::uint64_t> values) const {
    const Element plain = this->to_plain(a);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      this->read_lane(plain, lane, values.subspan(lane * this->words(), this->words()));
  }

 protected:
  explicit LaneShell(const mpz_class& modulus, auto... arguments)
      : Arithmetic(modulus, arguments...), zero_(from_integer(0)), one_(from_integer(1)) {}

 private:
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

  Element in_every_lane(std::span<const Word> value) const {
    Element a;
    this->write_lane(a, 0, value);
    return this->from_plain(shuffled(a, [](std::size_t /*lane*/) { return std::size_t{0}; }));
  }

  Element zero_;
  Element one_;
};

}  // namespace parcurve::detail
