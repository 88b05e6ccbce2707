#pragma once

#include <array>
#include <bit>

#include "parcurve/backend/shared/operands.hpp"
#include "parcurve/support/polynomials.hpp"

/// How a binary field calls the carry-less kernels of any instruction set. They work modulo the field's
/// polynomial times the power of x that makes its degree a whole number of words, so that no reduction shifts
/// bits.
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

  bool has_unrolled_kernels(std::size_t max_words) const {
    return words >= 3 && words <= max_words && tail_words <= 2;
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

}  // namespace parcurve::detail
