#pragma once

#include "parcurve/backend/shared/carryless/kernel_table.hpp"
#include "parcurve/support/choice.hpp"

#define PARCURVE_TARGET
#define PARCURVE_UNROLL

/// The carry-less kernels on integer products.
namespace parcurve::detail::portable::carryless {

struct Vec {
  static constexpr std::size_t lanes = 1;
  Word v;
  static Vec all(Word value) { return {value}; }
  static Vec load(const Word* from) { return {*from}; }
  void store(Word* to) const { *to = v; }
  Vec operator^(Vec b) const { return {v ^ b.v}; }
  Vec operator&(Vec b) const { return {v & b.v}; }
  Vec operator|(Vec b) const { return {v | b.v}; }
  Vec operator+(Vec b) const { return {v + b.v}; }
  Vec operator<<(Vec count) const { return {v << count.v}; }
  Vec operator>>(Vec count) const { return {v >> 1 >> (count.v - 1)}; }
  Vec equals(Vec b) const { return {opaque(Word{nonzero_bit(v ^ b.v)} - 1)}; }
};

struct Wide {
  DoubleWord v;
  Wide operator^(Wide b) const { return {v ^ b.v}; }
  Vec low() const { return {static_cast<Word>(v)}; }
  Vec high() const { return {static_cast<Word>(v >> 64)}; }
};

/// Integer products of every fifth bit: at most 13 ones meet in a place, so no carry reaches the next.
inline Wide operator*(Vec a, Vec b) {
  constexpr Word fifths = 0x1084210842108421;
  constexpr DoubleWord wide_fifths = DoubleWord{fifths} << 65 | fifths;
  DoubleWord product = 0;
#pragma GCC unroll 5
  for (int place = 0; place < 5; ++place) {
    DoubleWord sum = 0;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) sum ^= DoubleWord{a.v & fifths << i} * (b.v & fifths << (place + 5 - i) % 5);
    product |= sum & wide_fifths << place;
  }
  return {product};
}

#include "parcurve/backend/shared/carryless/kernels.inl"

}  // namespace parcurve::detail::portable::carryless

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
