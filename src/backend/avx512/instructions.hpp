#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#include "backend/avx512/kernel_table.hpp"
#include "parcurve/backend/shared/unroll.hpp"

#define PARCURVE_TARGET [[gnu::target("avx512f,avx512ifma")]]
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY

namespace parcurve::detail::ifma {

struct Vec {
  static constexpr std::size_t columns_in_registers = max_ifma_limbs;
  __m512i v;

  PARCURVE_TARGET static Vec all(Word value) { return {_mm512_set1_epi64(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Octet& from) { return {_mm512_load_si512(&from)}; }
  PARCURVE_TARGET void store(Octet& to) const { _mm512_store_si512(&to, v); }
  PARCURVE_TARGET Vec operator+(Vec b) const { return {_mm512_add_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator-(Vec b) const { return {_mm512_sub_epi64(v, b.v)}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_TARGET Vec operator|(Vec b) const { return {v | b.v}; }
  /// For numbers below 2^63. The mask is hidden, or a compiler could make it that of a load.
  PARCURVE_TARGET Vec equals(Vec b) const {
    __m512i mask = ((v ^ b.v) - 1) >> 63;
    asm("" : "+v"(mask));
    return {mask};
  }
  PARCURVE_TARGET Vec shifted_down(int count) const { return {v >> count}; }
  PARCURVE_TARGET Vec plus_low(Vec a, Vec b) const { return {_mm512_madd52lo_epu64(v, a.v, b.v)}; }
  PARCURVE_TARGET Vec plus_high(Vec a, Vec b) const { return {_mm512_madd52hi_epu64(v, a.v, b.v)}; }
};

#include "backend/avx512/kernels.inl"

}  // namespace parcurve::detail::ifma

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
#endif
