#pragma once

#include "parcurve/backend/shared/limbs29/kernel_table.hpp"
#include "parcurve/support/choice.hpp"

#define PARCURVE_TARGET
#define PARCURVE_UNROLL

/// The lane kernels in plain C++.
namespace parcurve::detail::portable::limbs29 {

using Slot = Quad;

struct Vec {
  static constexpr std::size_t columns_in_registers = 0;
  std::array<Word, 4> v;

  template <class Slot>
  static Vec each(Slot slot) {
    return {{Word(slot(0)), Word(slot(1)), Word(slot(2)), Word(slot(3))}};
  }
  static Vec all(Word value) { return {{value, value, value, value}}; }
  static Vec load(const Quad& q) {
    return each([&](int i) { return q.lane[i]; });
  }
  static Vec strided(const Word* first, std::size_t stride) {
    return each([&](int i) { return first[i * stride]; });
  }
  static Vec widened(const std::uint32_t* four) {
    return each([&](int i) { return std::int64_t{static_cast<std::int32_t>(four[i])}; });
  }
  static Vec widened(const std::uint8_t* four) {
    return each([&](int i) { return four[i]; });
  }
  void store(Quad& q) const { std::copy(v.begin(), v.end(), q.lane.begin()); }
  void store_narrowed(std::uint32_t* four) const { std::copy(v.begin(), v.end(), four); }
  static void transpose(Vec* four) {
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < i; ++j) std::swap(four[i].v[j], four[j].v[i]);
    }
  }

  // clang-format off
  Vec operator+(Vec b) const { return each([&](int i) { return v[i] + b.v[i]; }); }
  Vec operator-(Vec b) const { return each([&](int i) { return v[i] - b.v[i]; }); }
  Vec operator&(Vec b) const { return each([&](int i) { return v[i] & b.v[i]; }); }
  Vec operator|(Vec b) const { return each([&](int i) { return v[i] | b.v[i]; }); }
  Vec operator<<(int count) const { return each([&](int i) { return v[i] << count; }); }
  Vec operator>>(int count) const { return each([&](int i) { return v[i] >> count; }); }
  Vec operator>>(Vec counts) const { return each([&](int i) { return v[i] >> counts.v[i]; }); }
  // clang-format on

  /// The low half of each slot, as a signed number.
  Vec sign_extended() const {
    return each([&](int i) { return std::int64_t{static_cast<std::int32_t>(v[i])}; });
  }
  /// The signed product of the low halves.
  Vec times(const Quad& b) const {
    return each(
        [left = sign_extended(), right = load(b).sign_extended()](int i) { return left.v[i] * right.v[i]; });
  }
  Vec times_unsigned(const Quad& b) const {
    return each([&](int i) { return Word{std::uint32_t(v[i])} * std::uint32_t(b.lane[i]); });
  }
  /// All ones in each 32-bit half that equals b's.
  Vec equals(Vec b) const {
    return each([&](int i) {
      const Word difference = v[i] ^ b.v[i];
      return Word{nonzero_bit(difference >> 32) - 1} << 32 | (nonzero_bit(difference << 32) - 1);
    });
  }
  /// Each 32-bit half takes the one that its index names.
  Vec halves_at(Vec index) const {
    Vec found{};
    for (Word i = 0; i < 8; ++i)
      found = found |
              (all((v[i / 2] >> i % 2 * 32 & 0xffffffff) * 0x100000001) & index.equals(all(i * 0x100000001)));
    return found;
  }
  Vec pinned() const { return *this; }
};

inline void add_product(Vec* column, Vec a, const Quad& b) { *column = *column + a.times(b); }

#include "parcurve/backend/shared/limbs29/kernels.inl"

}  // namespace parcurve::detail::portable::limbs29

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
