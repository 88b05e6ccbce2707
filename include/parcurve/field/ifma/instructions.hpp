#pragma once

#include <array>

#include "parcurve/field/operands.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/unroll.hpp"
#include "parcurve/support/words.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/// AVX-512 IFMA, and a plain C++ model of the few operations used, on which any machine can test the kernels.
namespace parcurve::detail {

inline constexpr int ifma_bits = 52;
inline constexpr Word ifma_mask = (Word{1} << ifma_bits) - 1;
inline constexpr std::size_t max_ifma_limbs = 12;

/// One limb of eight numbers.
struct alignas(64) Octet {
  std::array<Word, 8> lane;
};

struct IfmaModulus {
  std::array<Octet, max_ifma_limbs> prime;
  Octet minus_inverse;
};

/// An output may be an input.
struct IfmaKernels {
  using Binary = void(Octet* out, const Octet* a, const Octet* b, const IfmaModulus& m);
  Binary* multiply;
  Binary* add;
  Binary* subtract;
  void (*blend)(Octet* out, const Octet* a, const Octet& masks, std::size_t limbs);
  /// Each lane's entry, of those that lie `stride` limbs apart.
  void (*scan)(Octet* out, const Octet* table, std::size_t stride, const Octet& index, std::size_t entries,
               std::size_t limbs);
};

#define PARCURVE_TARGET
#define PARCURVE_UNROLL
namespace ifma_model {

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
  Vec shifted_down(int count) const { return each([&](std::size_t i) { return std::int64_t(v[i]) >> count; }); }
  Vec plus_low(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) & ifma_mask); }); }
  Vec plus_high(const Vec& a, const Vec& b) const { return each([&](std::size_t i) { return v[i] + (product(a.v[i], b.v[i]) >> ifma_bits); }); }
  // clang-format on
};

#include "parcurve/field/ifma/kernels.inl"

}  // namespace ifma_model
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL

#ifdef __x86_64__
#define PARCURVE_TARGET [[gnu::target("avx512f,avx512ifma")]]
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY
namespace ifma {

struct Vec {
  static constexpr std::size_t columns_in_registers = max_ifma_limbs;
  __m512i v;

  PARCURVE_TARGET static Vec all(Word value) { return {_mm512_set1_epi64(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Octet& from) { return {_mm512_load_si512(&from)}; }
  PARCURVE_TARGET void store(Octet& to) const { _mm512_store_si512(&to, v); }
  PARCURVE_TARGET Vec operator+(Vec b) const { return {_mm512_add_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator-(Vec b) const { return {_mm512_sub_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_TARGET Vec shifted_down(int count) const { return {v >> count}; }
  PARCURVE_TARGET Vec plus_low(Vec a, Vec b) const { return {_mm512_madd52lo_epu64(v, a.v, b.v)}; }
  PARCURVE_TARGET Vec plus_high(Vec a, Vec b) const { return {_mm512_madd52hi_epu64(v, a.v, b.v)}; }
};

#include "parcurve/field/ifma/kernels.inl"

}  // namespace ifma
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
#endif

}  // namespace parcurve::detail
