#pragma once

#include <immintrin.h>

#include "parcurve/backend/shared/carryless/kernel_table.hpp"
#include "parcurve/backend/shared/unroll.hpp"

#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY
#define PARCURVE_TARGET [[gnu::target("avx512f,pclmul,vpclmulqdq")]]

/// The carry-less kernels on 512-bit VPCLMULQDQ, eight lanes at a time. Compilers join their XORs in pairs,
/// as three-input logic.
///
/// GCC 12 takes the unmasked forms of some intrinsics for reads of an unset value, so these name every lane.
namespace parcurve::detail::avx512::vpclmul {

struct Vec {
  static constexpr std::size_t lanes = 8;
  __m512i v;
  PARCURVE_TARGET static Vec all(Word value) { return {_mm512_set1_epi64(std::int64_t(value))}; }
  PARCURVE_TARGET static Vec load(const Word* from) { return {_mm512_loadu_si512(from)}; }
  PARCURVE_TARGET void store(Word* to) const { _mm512_storeu_si512(to, v); }
  PARCURVE_TARGET Vec operator^(Vec b) const { return {v ^ b.v}; }
  PARCURVE_TARGET Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_TARGET Vec operator|(Vec b) const { return {v | b.v}; }
  PARCURVE_TARGET Vec operator+(Vec b) const { return {v + b.v}; }
  PARCURVE_TARGET Vec operator<<(Vec count) const { return {_mm512_maskz_sllv_epi64(0xff, v, count.v)}; }
  PARCURVE_TARGET Vec operator>>(Vec count) const { return {_mm512_maskz_srlv_epi64(0xff, v, count.v)}; }
  /// For numbers below 2^63. The mask is hidden, or a compiler could make it that of a load.
  PARCURVE_TARGET Vec equals(Vec b) const {
    __m512i mask = ((v ^ b.v) - 1) >> 63;
    asm("" : "+v"(mask));
    return {mask};
  }
};

/// The products of the even lanes, and of the odd ones.
struct Wide {
  __m512i even, odd;
  PARCURVE_TARGET Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
  PARCURVE_TARGET Vec low() const { return {_mm512_maskz_unpacklo_epi64(0xff, even, odd)}; }
  PARCURVE_TARGET Vec high() const { return {_mm512_maskz_unpackhi_epi64(0xff, even, odd)}; }
};

PARCURVE_TARGET inline Wide operator*(Vec a, Vec b) {
  return {_mm512_clmulepi64_epi128(a.v, b.v, 0), _mm512_clmulepi64_epi128(a.v, b.v, 0x11)};
}

#include "parcurve/backend/shared/carryless/kernels.inl"

}  // namespace parcurve::detail::avx512::vpclmul

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
