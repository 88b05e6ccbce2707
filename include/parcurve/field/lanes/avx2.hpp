#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#include "parcurve/field/lanes/modulus.hpp"
#include "parcurve/support/unroll.hpp"

#define PARCURVE_TARGET [[gnu::target("avx2")]]
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY

/// Only functions in this namespace use AVX2, and only plain data crosses its edge.
namespace parcurve::detail::avx2 {

struct Vec {
  __m256i v;

  PARCURVE_TARGET static Vec all(std::uint64_t value) { return {_mm256_set1_epi64x(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Quad& q) {
    return {_mm256_load_si256(reinterpret_cast<const __m256i*>(&q))};
  }
  PARCURVE_TARGET static Vec widened(const std::uint32_t* four) {
    return {_mm256_cvtepi32_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(four)))};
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
  PARCURVE_TARGET Vec sign_extended() const { return {_mm256_mul_epi32(v, all(1).v)}; }
  PARCURVE_TARGET Vec equal_halves(Vec b) const { return {_mm256_cmpeq_epi32(v, b.v)}; }

  PARCURVE_TARGET void add_product(Vec a, const Quad& b) {
    v = _mm256_add_epi64(v, a.times(b).v);
    // Pins the order of the sum: left free, compilers compute all products first and spill them.
    asm volatile("" : "+x"(v));
  }
};

#include "parcurve/field/lanes/kernels.inl"

}  // namespace parcurve::detail::avx2

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
#endif
