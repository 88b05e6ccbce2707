#ifdef __x86_64__
#include <immintrin.h>

#include "backend/avx512/kernel_table.hpp"
#include "parcurve/backend/shared/unroll.hpp"
#include "parcurve/coordinates/x_only.hpp"

#define PARCURVE_TARGET [[gnu::target("avx512f,avx512ifma")]]
#define PARCURVE_INLINE PARCURVE_TARGET [[gnu::always_inline]] inline
#define PARCURVE_UNROLL PARCURVE_UNROLL_FULLY

namespace parcurve::detail {
namespace ifma {

/// Eight 64-bit lanes. Shifts to the right keep the sign, and those to the left by 64 or more give zero.
struct Vec {
  __m512i v;

  PARCURVE_INLINE static Vec all(Word value) { return {_mm512_set1_epi64(std::int64_t(value))}; }
  PARCURVE_INLINE static Vec load(const Octet& from) { return {_mm512_load_si512(&from)}; }
  PARCURVE_INLINE static Vec widened(const std::uint8_t* bytes) {
    return {_mm512_maskz_cvtepu8_epi64(0xff, _mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes)))};
  }
  PARCURVE_INLINE static Vec widened(const std::uint32_t* masks) {
    return hidden(
        _mm512_maskz_cvtepi32_epi64(0xff, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(masks))));
  }
  PARCURVE_INLINE void store(Octet& to) const { _mm512_store_si512(&to, v); }
  /// From and to four words at each of two places.
  PARCURVE_INLINE static Vec halves(const Word* low, const Word* high) {
    const __m512i first = _mm512_castsi256_si512(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(low)));
    return {
        _mm512_maskz_inserti64x4(0xff, first, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(high)), 1)};
  }
  PARCURVE_INLINE void store_halves(Word* low, Word* high) const {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(low), _mm512_maskz_extracti64x4_epi64(0xff, v, 0));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(high), _mm512_maskz_extracti64x4_epi64(0xff, v, 1));
  }
  /// By way of a vector, since the constant-time check wants no secret in a general register.
  PARCURVE_INLINE static void copy_word(Word* to, const Word* from) {
    __m128i word;
    asm("vmovq %2, %1\n\t vmovq %1, %0" : "=m"(*to), "=&x"(word) : "m"(*from));
  }
  /// Each lane takes the one that its index names, among these eight and then b's.
  PARCURVE_INLINE Vec mixed(Vec b, const Octet& indices) const {
    return {_mm512_permutex2var_epi64(v, load(indices).v, b.v)};
  }

  PARCURVE_INLINE Vec operator+(Vec b) const { return {_mm512_add_epi64(v, b.v)}; }
  PARCURVE_INLINE Vec operator-(Vec b) const { return {_mm512_sub_epi64(v, b.v)}; }
  PARCURVE_INLINE Vec operator&(Vec b) const { return {v & b.v}; }
  PARCURVE_INLINE Vec operator|(Vec b) const { return {v | b.v}; }
  PARCURVE_INLINE Vec operator^(Vec b) const { return {v ^ b.v}; }
  PARCURVE_INLINE Vec operator>>(int count) const { return {v >> count}; }
  PARCURVE_INLINE Vec operator>>(Vec counts) const { return {v >> counts.v}; }
  PARCURVE_INLINE Vec operator<<(Vec counts) const { return {_mm512_maskz_sllv_epi64(0xff, v, counts.v)}; }
  /// Adds the low or the high 52 bits of the product of two factors' low 52 bits.
  PARCURVE_INLINE Vec plus_low(Vec a, Vec b) const { return {_mm512_madd52lo_epu64(v, a.v, b.v)}; }
  PARCURVE_INLINE Vec plus_high(Vec a, Vec b) const { return {_mm512_madd52hi_epu64(v, a.v, b.v)}; }
  /// Unoptimised, the intrinsic is a load under a mask, which the constant-time check cannot tell from a
  /// leak.
  PARCURVE_INLINE Vec lanes_at(Vec index) const {
    __m512i chosen;
    asm("vpermq %2, %1, %0" : "=v"(chosen) : "v"(index.v), "v"(v));
    return {chosen};
  }

  /// These give masks: all ones in a lane that is negative, or equal. `equals` takes numbers below 2^63.
  PARCURVE_INLINE Vec sign() const { return hidden(v >> 63); }
  PARCURVE_INLINE Vec equals(Vec b) const { return ((*this ^ b) - all(1)).sign(); }
  PARCURVE_INLINE Vec select(Vec if_set, Vec otherwise) const {
    return {_mm512_ternarylogic_epi64(v, if_set.v, otherwise.v, 0xca)};
  }

 private:
  /// A compiler that knew a mask for one could make it that of a load.
  PARCURVE_INLINE static Vec hidden(__m512i mask) {
    asm("" : "+v"(mask));
    return {mask};
  }
};

#include "backend/avx512/kernels.inl"

}  // namespace ifma

IfmaKernels native_ifma_kernels(const IfmaShape& shape) { return ifma::kernels(shape); }

}  // namespace parcurve::detail
#endif
