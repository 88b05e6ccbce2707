#pragma once

#include <immintrin.h>

#include "parcurve/backend/shared/limbs29/kernel_table.hpp"
#include "parcurve/backend/shared/unroll.hpp"

#define PARCURVE_TARGET [[gnu::target("avx2")]]
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY

/// Only functions in this namespace use AVX2, and only plain data crosses its edge.
namespace parcurve::detail::avx2::limbs29 {

using Slot = Quad;

struct Vec {
  static constexpr std::size_t columns_in_registers = 10;
  __m256i v;

  PARCURVE_TARGET static Vec all(std::uint64_t value) { return {_mm256_set1_epi64x(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Quad& q) {
    return {_mm256_load_si256(reinterpret_cast<const __m256i*>(&q))};
  }
  PARCURVE_TARGET static Vec strided(const Word* first, std::size_t stride) {
    const auto at = [&](std::size_t i) { return static_cast<std::int64_t>(first[i * stride]); };
    return {_mm256_set_epi64x(at(3), at(2), at(1), at(0))};
  }
  PARCURVE_TARGET static Vec widened(const std::uint32_t* four) {
    return {_mm256_cvtepi32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(four)))};
  }
  PARCURVE_TARGET static Vec widened(const std::uint8_t* four) {
    return {_mm256_cvtepu8_epi64(_mm_loadu_si32(four))};
  }
  PARCURVE_TARGET void store(Quad& q) const { _mm256_store_si256(reinterpret_cast<__m256i*>(&q), v); }
  PARCURVE_TARGET void store_narrowed(std::uint32_t* four) const {
    const __m128 low = _mm256_castps256_ps128(_mm256_castsi256_ps(v));
    const __m128 high = _mm256_extractf128_ps(_mm256_castsi256_ps(v), 1);
    _mm_storeu_si128(reinterpret_cast<__m128i*>(four), _mm_castps_si128(_mm_shuffle_ps(low, high, 0x88)));
  }
  PARCURVE_TARGET [[gnu::always_inline]] static void transpose(Vec* four) {
    const __m256i even01 = _mm256_unpacklo_epi64(four[0].v, four[1].v);
    const __m256i odd01 = _mm256_unpackhi_epi64(four[0].v, four[1].v);
    const __m256i even23 = _mm256_unpacklo_epi64(four[2].v, four[3].v);
    const __m256i odd23 = _mm256_unpackhi_epi64(four[2].v, four[3].v);
    four[0].v = _mm256_permute2x128_si256(even01, even23, 0x20);
    four[1].v = _mm256_permute2x128_si256(odd01, odd23, 0x20);
    four[2].v = _mm256_permute2x128_si256(even01, even23, 0x31);
    four[3].v = _mm256_permute2x128_si256(odd01, odd23, 0x31);
  }

  PARCURVE_TARGET Vec operator+(Vec b) const { return {_mm256_add_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator-(Vec b) const { return {_mm256_sub_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {_mm256_and_si256(v, b.v)}; }
  PARCURVE_TARGET Vec operator|(Vec b) const { return {_mm256_or_si256(v, b.v)}; }
  PARCURVE_TARGET Vec operator<<(int count) const { return {_mm256_slli_epi64(v, count)}; }
  PARCURVE_TARGET Vec operator>>(int count) const { return {_mm256_srli_epi64(v, count)}; }
  PARCURVE_TARGET Vec operator>>(Vec counts) const { return {_mm256_srlv_epi64(v, counts.v)}; }

  PARCURVE_TARGET Vec times(const Quad& b) const { return {_mm256_mul_epi32(v, load(b).v)}; }
  PARCURVE_TARGET Vec times_unsigned(const Quad& b) const { return {_mm256_mul_epu32(v, load(b).v)}; }
  /// All ones in each 32-bit half that equals b's.
  PARCURVE_TARGET Vec equals(Vec b) const { return {_mm256_cmpeq_epi32(v, b.v)}; }

  /// Each 32-bit half takes the one that its index names.
  PARCURVE_TARGET Vec halves_at(Vec index) const { return {_mm256_permutevar8x32_epi32(v, index.v)}; }

  /// Fixes the order of work: left free, compilers compute all products first and spill them.
  PARCURVE_TARGET Vec pinned() const {
    __m256i same = v;
    asm volatile("" : "+x"(same));
    return {same};
  }
};

PARCURVE_TARGET inline void add_product(Vec* column, Vec a, const Quad& b) {
  *column = (*column + a.times(b)).pinned();
}

#include "parcurve/backend/shared/limbs29/kernels.inl"

}  // namespace parcurve::detail::avx2::limbs29

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
