#pragma once

#include <immintrin.h>

#include "parcurve/backend/shared/carryless/kernel_table.hpp"
#include "parcurve/backend/shared/unroll.hpp"

/// The carry-less kernels on PCLMULQDQ, one lane at a time, and on VPCLMULQDQ, four at a time.
namespace parcurve::detail::avx2 {

#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY
#define PARCURVE_TARGET [[gnu::target("avx2,pclmul")]]
namespace pclmul {

/// The high half holds anything.
struct Vec {
  static constexpr std::size_t lanes = 1;
  __m128i v;
  PARCURVE_TARGET static Vec all(Word value) { return {_mm_cvtsi64_si128(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Word* from) { return all(*from); }
  PARCURVE_TARGET void store(Word* to) const { *to = _mm_cvtsi128_si64(v); }
  PARCURVE_TARGET Vec operator^(Vec b) const { return {v ^ b.v}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_TARGET Vec operator|(Vec b) const { return {v | b.v}; }
  PARCURVE_TARGET Vec operator+(Vec b) const { return {v + b.v}; }
  PARCURVE_TARGET Vec operator<<(Vec count) const { return {_mm_sllv_epi64(v, count.v)}; }
  PARCURVE_TARGET Vec operator>>(Vec count) const { return {_mm_srlv_epi64(v, count.v)}; }
  PARCURVE_TARGET Vec equals(Vec b) const { return {_mm_cmpeq_epi64(v, b.v)}; }
};

struct Wide {
  __m128i v;
  PARCURVE_TARGET Wide operator^(Wide b) const { return {v ^ b.v}; }
  PARCURVE_TARGET Vec low() const { return {v}; }
  PARCURVE_TARGET Vec high() const { return {_mm_unpackhi_epi64(v, v)}; }
};

PARCURVE_TARGET inline Wide operator*(Vec a, Vec b) { return {_mm_clmulepi64_si128(a.v, b.v, 0)}; }

#include "parcurve/backend/shared/carryless/kernels.inl"

}  // namespace pclmul
#undef PARCURVE_UNROLL

// Loops of unknown length are better left rolled.
#define PARCURVE_UNROLL
namespace looped_pclmul {
using pclmul::Vec;
using pclmul::Wide;
#include "parcurve/backend/shared/carryless/kernels.inl"
}  // namespace looped_pclmul
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL

#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY
#define PARCURVE_TARGET [[gnu::target("avx2,pclmul,vpclmulqdq")]]
namespace vpclmul {

struct Vec {
  static constexpr std::size_t lanes = 4;
  __m256i v;
  PARCURVE_TARGET static Vec all(Word value) { return {_mm256_set1_epi64x(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Word* from) {
    return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))};
  }
  PARCURVE_TARGET void store(Word* to) const { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), v); }
  PARCURVE_TARGET Vec operator^(Vec b) const { return {v ^ b.v}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_TARGET Vec operator|(Vec b) const { return {v | b.v}; }
  PARCURVE_TARGET Vec operator+(Vec b) const { return {v + b.v}; }
  PARCURVE_TARGET Vec operator<<(Vec count) const { return {_mm256_sllv_epi64(v, count.v)}; }
  PARCURVE_TARGET Vec operator>>(Vec count) const { return {_mm256_srlv_epi64(v, count.v)}; }
  PARCURVE_TARGET Vec equals(Vec b) const { return {_mm256_cmpeq_epi64(v, b.v)}; }
};

/// The products of lanes 0 and 2, and of lanes 1 and 3.
struct Wide {
  __m256i even, odd;
  PARCURVE_TARGET Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
  PARCURVE_TARGET Vec low() const { return {_mm256_unpacklo_epi64(even, odd)}; }
  PARCURVE_TARGET Vec high() const { return {_mm256_unpackhi_epi64(even, odd)}; }
};

PARCURVE_TARGET inline Wide operator*(Vec a, Vec b) {
  return {_mm256_clmulepi64_epi128(a.v, b.v, 0), _mm256_clmulepi64_epi128(a.v, b.v, 0x11)};
}

#include "parcurve/backend/shared/carryless/kernels.inl"

}  // namespace vpclmul
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL

}  // namespace parcurve::detail::avx2
