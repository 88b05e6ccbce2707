#pragma once

#include "parcurve/backend/portable/carry.hpp"
#include "parcurve/support/backend.hpp"

/// Machine code for one request at a time, which generator/ writes during the build. It has field arithmetic
/// for each common shape of prime, and whole point formulas on that arithmetic.
namespace parcurve::detail {

/// How a product of 2 n words is brought back to n.
enum class WordReduction {
  /// For p = 2^k - c, where 2^(64 n) modulo p has at most 62 bits. What passes the top wraps round to the
  /// bottom, and a number is any n words that are congruent to it.
  wrapping,
  /// For one prime whose upper half is all ones. The high words are folded in twice, and numbers are below p.
  folding,
  /// For any prime. Numbers are below p, and stand for themselves over 2^(64 n).
  montgomery,
};

struct PrimeShape {
  std::string_view name;
  WordReduction reduction;
  std::size_t words;
  /// In hexadecimal, if the code is for one prime alone. Words of all zeros or all ones then cost less.
  const char* prime = nullptr;

  bool suits(const mpz_class& p) const {
    if (prime != nullptr) return p == mpz_class(prime, 16);
    if (divide_up(bit_length(p), 64) != words) return false;
    const mpz_class gap = power_of_two(bit_length(p)) - p;
    return reduction != WordReduction::wrapping || bit_length(gap << (64 * words - bit_length(p))) <= 62;
  }
  /// The words from one element of a point to the next.
  constexpr std::size_t stride() const { return words <= 4 ? 4 : max_unrolled_words; }
};

/// A prime takes the first that it fits.
inline constexpr std::array prime_shapes{
    PrimeShape{"p25519", WordReduction::wrapping, 4,
               "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"},
    PrimeShape{"wrapping4", WordReduction::wrapping, 4},
    PrimeShape{"p256", WordReduction::montgomery, 4,
               "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"},
    PrimeShape{"dense4", WordReduction::montgomery, 4},
    PrimeShape{
        "p384", WordReduction::folding, 6,
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff"},
    PrimeShape{"wrapping9", WordReduction::wrapping, 9},
};

/// A formula on elements that lie a stride apart. `out` may be `a` or `b`. The `constants` are p's words, and
/// then 2^(64 n) modulo p for a prime that wraps, or else -1/p modulo 2^64. If the formula has a choice,
/// `mask` is all ones for yes, or zero.
using Routine = void(Word* out, const Word* a, const Word* b, const Word* constants, Word mask);

/// out = a (b - c) - d, a b - c or a^2 - c - d, with as many of those as its name says.
using FusedRoutine = void(Word* out, const Word* a, const Word* b, const Word* constants, const Word* c,
                          const Word* d);

/// One shape's code. A formula that the shape lacks is null, and is then run product by product.
struct PrimeRoutines {
  /// Their `p` is the constants.
  WordKernels kernels{};

  /// The steps of batches, by how many elements they subtract from the product. Only `portable` has them,
  /// since the other back ends give batches to their lanes.
  std::array<FusedRoutine*, 2> multiply{}, multiply_difference{};
  std::array<FusedRoutine*, 3> square{};

  /// Jacobian doublings, by the curve's coefficient a. The last takes that as `b`.
  Routine* twice_a_zero = nullptr;
  Routine* twice_a_minus_three = nullptr;
  Routine* twice_any_a = nullptr;
  Routine* add = nullptr;
  Routine* add_affine = nullptr;

  /// montgomery_ladder_step, on its p and q, which are products or below the prime. `b` is x, and then a24 in
  /// a word.
  Routine* ladder_step = nullptr;
  /// Those of edwards_formulas.hpp. The point's coordinates are likewise, and only those that say so write T.
  Routine* edwards_twice = nullptr;
  Routine* edwards_twice_with_t = nullptr;
  Routine* edwards_add = nullptr;
  Routine* edwards_add_with_t = nullptr;
  Routine* edwards_add_affine_with_t = nullptr;
};

/// Null if the build has no code for that shape on that back end. The shape is an index of prime_shapes, or
/// past its end.
const PrimeRoutines* generated_routines(std::size_t shape, Backend backend);

}  // namespace parcurve::detail
