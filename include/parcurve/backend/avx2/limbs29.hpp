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
  PARCURVE_TARGET static Vec widened(const std::uint32_t* four) {
    return {_mm256_cvtepi32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(four)))};
  }
  PARCURVE_TARGET static Vec widened(const std::uint8_t* four) {
    return {_mm256_cvtepu8_epi64(_mm_loadu_si32(four))};
  }
  PARCURVE_TARGET void store(Quad& q) const { _mm256_store_si256(reinterpret_cast<__m256i*>(&q), v); }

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
