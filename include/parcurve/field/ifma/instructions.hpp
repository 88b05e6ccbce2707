#pragma once

#include <array>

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

struct IfmaModulus {
  std::array<Word, max_ifma_limbs> prime;
  Word minus_inverse;
};

/// Limb j of lane i is at 8 j + i. An output may be an input.
struct IfmaKernels {
  using Binary = void(Word* out, const Word* a, const Word* b, const IfmaModulus& m);
  Binary* multiply;
  Binary* add;
  Binary* subtract;
  void (*blend)(Word* out, const Word* a, const Word* masks, std::size_t limbs);
  void (*scan)(Word* out, const Word* table, std::size_t stride, const Word* index, std::size_t entries,
               std::size_t limbs);
};

#define PARCURVE_TARGET
#define PARCURVE_UNROLL
namespace ifma_model {

struct Vec {
  std::array<Word, 8> v;

  template <class Slot>
  static Vec each(Slot slot) {
    Vec result{};
    for (std::size_t i = 0; i < 8; ++i) result.v[i] = static_cast<Word>(slot(i));
    return result;
  }
  static DoubleWord product(Word a, Word b) { return DoubleWord{a & ifma_mask} * (b & ifma_mask); }

  // clang-format off
  static Vec all(Word value) { return each([&](std::size_t /*i*/) { return value; }); }
  static Vec load(const Word* from) { return each([&](std::size_t i) { return from[i]; }); }
  void store(Word* to) const { std::copy(v.begin(), v.end(), to); }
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
  __m512i v;

  PARCURVE_TARGET static Vec all(Word value) { return {_mm512_set1_epi64(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Word* from) { return {_mm512_loadu_si512(from)}; }
  PARCURVE_TARGET void store(Word* to) const { _mm512_storeu_si512(to, v); }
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
