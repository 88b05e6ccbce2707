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
  WordProduct* square;
};

/// Word by word: a vector load of words that were just stored one at a time would stall.
template <std::size_t N>
[[gnu::always_inline]] inline void copy_words(Word* out, const Word* from) {
#pragma GCC unroll 9
  for (std::size_t i = 0; i < N; ++i) out[i] = opaque(from[i]);
}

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
struct Column {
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
