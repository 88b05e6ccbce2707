#pragma once

#include "backend/avx512/kernel_table.hpp"

#define PARCURVE_TARGET
#define PARCURVE_UNROLL

/// The few IFMA operations in plain C++, on which any machine can test the kernels.
namespace parcurve::detail::ifma_model {

struct Vec {
  static constexpr std::size_t columns_in_registers = max_ifma_limbs;
  std::array<Word, 8> v;

  template <class Lane>
  static Vec each(Lane lane) {
    Vec result{};
    for (std::size_t i = 0; i < 8; ++i) result.v[i] = static_cast<Word>(lane(i));
    return result;
  }
  static DoubleWord product(Word a, Word b) { return DoubleWord{a & ifma_mask} * (b & ifma_mask); }

  // clang-format off
  static Vec all(Word value) { return each([&](std::size_t /*i*/) { return value; }); }
  static Vec load(const Octet& from) { return {from.lane}; }
  void store(Octet& to) const { to.lane = v; }
  Vec operator+(const Vec& b) const { return each([&](std::size_t i) { return v[i] + b.v[i]; }); }
  Vec operator-(const Vec& b) const { return each([&](std::size_t i) { return v[i] - b.v[i]; }); }
  Vec operator&(const Vec& b) const { return each([&](std::size_t i) { return v[i] & b.v[i]; }); }
  Vec operator|(const Vec& b) const { return each([&](std::size_t i) { return v[i] | b.v[i]; }); }
  Vec equals(const Vec& b) const { return each([&](std::size_t i) { return std::int64_t((v[i] ^ b.v[i]) - 1) >> 63; }); }
  Vec shifted_down(int count) const { return each([&](std::size_t i) { return std::int64_t(v[i]) >> count; }); }
  Vec plus_low(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) & ifma_mask); }); }
  Vec plus_high(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) >> ifma_bits); }); }
  // clang-format on
};

#include "backend/avx512/kernels.inl"

}  // namespace parcurve::detail::ifma_model

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
