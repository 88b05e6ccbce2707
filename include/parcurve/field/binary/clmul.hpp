#pragma once

#include <array>

#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/operands.hpp"
#include "parcurve/support/backend.hpp"
#include "parcurve/support/unroll.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/// The carry-less kernels of each instruction set. They work modulo the field's polynomial times the power of
/// x that makes its degree a whole number of words, so that no reduction shifts bits.
namespace parcurve::detail {

inline constexpr std::size_t max_clmul_words = 32;

struct ClmulModulus {
  explicit ClmulModulus(const mpz_class& polynomial)
      : words(divide_up(degree_of(polynomial), 64)), padding(64 * words - degree_of(polynomial)) {
    const mpz_class aligned = polynomial << padding;
    tail_words = divide_up(bit_length(aligned - power_of_two(64 * words)), 64);
    std::copy_n(words_of(aligned, words).begin(), words, tail.begin());
    std::copy_n(words_of(divide_polynomials(power_of_two(128 * words), aligned).first, words).begin(), words,
                reciprocal.begin());
    single_terms =
        tail_words == 2 && tail == reciprocal && std::has_single_bit(tail[0]) && std::has_single_bit(tail[1]);
    exponents = {Word(std::countr_zero(tail[0])), Word(std::countr_zero(tail[1]))};
  }

  std::size_t words;
  std::size_t padding;
  std::size_t tail_words;
  /// The aligned modulus, and x^(128 words) over it, each without its leading term.
  std::array<Word, max_clmul_words> tail{};
  std::array<Word, max_clmul_words> reciprocal{};
  /// Whether the tail is two words of one term each, and those terms' places in their words.
  bool single_terms;
  std::array<Word, 2> exponents{};
};

/// Word j of lane i is at j lanes + i, and the lane count is a power of two. An output may be an input.
struct ClmulKernels {
  using Product = void(Word* out, const Operands<Word>& in, std::size_t lanes, const ClmulModulus& m);
  Product* multiply;
  Product* square;
  void (*add)(Word* out, const Word* a, const Word* b, std::size_t words, std::size_t lanes);
  /// out = a in the lanes whose mask is all ones.
  void (*blend)(Word* out, const Word* a, const Word* masks, std::size_t words, std::size_t lanes);
  /// Each lane's entry, of those that lie `stride` words apart.
  void (*scan)(Word* out, const Word* table, std::size_t stride, const Word* index, std::size_t entries,
               std::size_t words, std::size_t lanes);
};

#define PARCURVE_TARGET
#define PARCURVE_UNROLL
namespace portable_clmul {

struct Vec {
  static constexpr std::size_t lanes = 1;
  Word v;
  static Vec all(Word value) { return {value}; }
  static Vec load(const Word* from) { return {*from}; }
  void store(Word* to) const { *to = v; }
  Vec operator^(Vec b) const { return {v ^ b.v}; }
  Vec operator&(Vec b) const { return {v & b.v}; }
  Vec operator<<(Vec count) const { return {v << count.v}; }
  Vec operator>>(Vec count) const { return {v >> 1 >> (count.v - 1)}; }
  Vec equals(Vec b) const { return {opaque(Word{nonzero_bit(v ^ b.v)} - 1)}; }
};

struct Wide {
  DoubleWord v;
  Wide operator^(Wide b) const { return {v ^ b.v}; }
  Vec low() const { return {static_cast<Word>(v)}; }
  Vec high() const { return {static_cast<Word>(v >> 64)}; }
};

/// Integer products of every fifth bit: at most 13 ones meet in a place, so no carry reaches the next.
inline Wide operator*(Vec a, Vec b) {
  constexpr Word fifths = 0x1084210842108421;
  constexpr DoubleWord wide_fifths = DoubleWord{fifths} << 65 | fifths;
  DoubleWord product = 0;
#pragma GCC unroll 5
  for (int place = 0; place < 5; ++place) {
    DoubleWord sum = 0;
#pragma GCC unroll 5
    for (int i = 0; i < 5; ++i) sum ^= DoubleWord{a.v & fifths << i} * (b.v & fifths << (place + 5 - i) % 5);
    product |= sum & wide_fifths << place;
  }
  return {product};
}

#include "parcurve/field/binary/clmul_kernels.inl"

}  // namespace portable_clmul
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL

#ifdef __x86_64__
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

#include "parcurve/field/binary/clmul_kernels.inl"

}  // namespace pclmul
#undef PARCURVE_UNROLL

// Loops of unknown length are better left rolled.
#define PARCURVE_UNROLL
namespace looped_pclmul {
using pclmul::Vec;
using pclmul::Wide;
#include "parcurve/field/binary/clmul_kernels.inl"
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

#include "parcurve/field/binary/clmul_kernels.inl"

}  // namespace vpclmul
#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
#endif

/// A template only so that the compiled library can hold the one instantiation. The back end must be
/// resolved.
template <std::size_t MaxUnrolled = 9>
ClmulKernels clmul_kernels([[maybe_unused]] const ClmulModulus& m, [[maybe_unused]] std::size_t lanes,
                           [[maybe_unused]] Backend backend) {
#ifdef __x86_64__
  if (backend != Backend::portable) {
#ifndef PARCURVE_LOOPED_KERNELS
    const bool wide = lanes % vpclmul::Vec::lanes == 0 && __builtin_cpu_supports("vpclmulqdq");
    if (m.words >= 3 && m.words <= MaxUnrolled && m.tail_words <= 2) {
      return wide ? vpclmul::unrolled_kernels<MaxUnrolled>(m) : pclmul::unrolled_kernels<MaxUnrolled>(m);
    }
#endif
    return looped_pclmul::kernels<0, 0>();
  }
#endif
  return portable_clmul::kernels<0, 0>();
}

#ifdef PARCURVE_COMPILED_KERNELS
extern template ClmulKernels clmul_kernels<>(const ClmulModulus&, std::size_t, Backend);
#endif

}  // namespace parcurve::detail
