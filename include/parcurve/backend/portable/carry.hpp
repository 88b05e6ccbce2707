#pragma once

#include <array>

#include "parcurve/support/choice.hpp"
#include "parcurve/support/words.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/// Carry chains. On x86-64 they name baseline instructions, because compilers lose the carry flag.
namespace parcurve::detail {

using Carry = unsigned char;

/// out = a b / 2^(64 words) modulo p.
using WordProduct = void(Word* out, const Word* a, const Word* b, const Word* p, Word minus_inverse,
                         std::size_t words);

struct WordKernels {
  WordProduct* multiply;
  /// Is given the same operand twice.
  WordProduct* square;
};

inline constexpr std::size_t max_unrolled_words = 9;

/// A number that starts as zero.
template <std::size_t N>
struct Words : std::array<Word, N> {
  Words() : std::array<Word, N>{} {}
  explicit Words(const mpz_class& n) { std::copy_n(words_of(n, N).begin(), N, this->begin()); }
  [[gnu::always_inline]] Words(const Words& other) {
    *this = other;
  }  // NOLINT(bugprone-copy-constructor-init): assigned instead

  /// Word by word: a vector load of words that were just stored one at a time would stall.
  [[gnu::always_inline]] Words& operator=(
      const Words& other) {  // NOLINT(bugprone-unhandled-self-assignment): harmless
    if constexpr (N <= max_unrolled_words) {
#pragma GCC unroll 9
      for (std::size_t i = 0; i < N; ++i) (*this)[i] = opaque(other[i]);
    } else {
      std::array<Word, N>::operator=(other);
    }
    return *this;
  }
};

[[gnu::always_inline]] inline Word add_with_carry(Word a, Word b, Carry& carry) {
#ifdef __x86_64__
  unsigned long long sum = 0;
  carry = _addcarry_u64(carry, a, b, &sum);
#else
  const DoubleWord sum = DoubleWord{a} + b + carry;
  carry = static_cast<Carry>(sum >> 64);
#endif
  return static_cast<Word>(sum);
}

[[gnu::always_inline]] inline Word subtract_with_borrow(Word a, Word b, Carry& borrow) {
#ifdef __x86_64__
  unsigned long long difference = 0;
  borrow = _subborrow_u64(borrow, a, b, &difference);
#else
  const DoubleWord difference = DoubleWord{a} - b - borrow;
  borrow = static_cast<Carry>(difference >> 127);
#endif
  return static_cast<Word>(difference);
}

/// The three-word sum of one column of a product.
struct ColumnSum {
  Word low = 0;
  Word middle = 0;
  Word high = 0;

  [[gnu::always_inline]] void add_product(Word a, const Word& b) {
#ifdef __x86_64__
    asm("mulq %4\n\taddq %%rax, %0\n\tadcq %%rdx, %1\n\tadcq $0, %2"
        : "+r"(low), "+r"(middle), "+r"(high), "+a"(a)
        : "m"(b)
        : "rdx", "cc");
#else
    const DoubleWord product = DoubleWord{a} * b + low;
    const DoubleWord upper = (product >> 64) + middle;
    low = static_cast<Word>(product);
    middle = static_cast<Word>(upper);
    high += static_cast<Word>(upper >> 64);
#endif
  }

  /// Gives the finished low word and carries the rest into the next column.
  [[gnu::always_inline]] Word advance() {
    const Word finished = low;
    *this = {middle, high, 0};
    return finished;
  }
};

}  // namespace parcurve::detail
