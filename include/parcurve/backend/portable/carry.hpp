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

/// out = a + b, a - b or a / 2 modulo p.
using WordSum = void(Word* out, const Word* a, const Word* b, const Word* p, std::size_t words);

struct WordKernels {
  WordProduct* multiply;
  /// Is given the same operand twice.
  WordProduct* square;
  WordSum* add;
  WordSum* subtract;
  /// Ignores b.
  WordSum* half;
};

inline constexpr std::size_t max_unrolled_words = 9;

/// A number that starts as zero.
template <std::size_t N>
struct Words : std::array<Word, N> {
  /// Compilers would clear a point of wide ones by a string instruction, which is slow to start.
  Words() : std::array<Word, N>{} {
    if constexpr (N > 4 && N <= max_unrolled_words) asm("" : "+m"(*this));
  }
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

/// Each of the n words of `out` becomes that of `other`, unless the mask is all ones.
[[gnu::always_inline]] inline void replace_unless(Word mask, Word* out, Word* other, std::size_t n) {
  std::size_t done = 0;
#ifdef __x86_64__
#pragma GCC unroll 3
  for (; done + 3 <= n; done += 3) {
    asm("test %[mask], %[mask]\n\t cmovs %[m0], %[w0]\n\t cmovs %[m1], %[w1]\n\t cmovs %[m2], %[w2]"
        : [w0] "+&r"(other[done]), [w1] "+&r"(other[done + 1]), [w2] "+&r"(other[done + 2])
        : [mask] "r"(mask), [m0] "m"(out[done]), [m1] "m"(out[done + 1]), [m2] "m"(out[done + 2])
        : "cc");
  }
#endif
#pragma GCC unroll 9
  for (std::size_t i = 0; i < n; ++i)
    out[i] = opaque(i < done ? other[i] : other[i] ^ ((other[i] ^ out[i]) & mask));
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
