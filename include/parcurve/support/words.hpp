#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

/// Unsigned integers as arrays of 64-bit words, least significant first.
namespace parcurve::detail {

static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;

constexpr std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

inline std::size_t bit_length(const mpz_class& n) { return n == 0 ? 0 : mpz_sizeinbase(n.get_mpz_t(), 2); }
inline bool test_bit(const mpz_class& n, std::size_t bit) { return mpz_tstbit(n.get_mpz_t(), bit) != 0; }
inline mpz_class power_of_two(std::size_t exponent) { return mpz_class(1) << exponent; }

/// The residue in [0, modulus), also of a negative number.
inline mpz_class residue(const mpz_class& n, const mpz_class& modulus) {
  mpz_class r;
  mpz_mod(r.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t());
  return r;
}

/// Zero if there is no inverse.
inline mpz_class inverse_vartime(const mpz_class& n, const mpz_class& modulus) {
  mpz_class r;
  if (mpz_invert(r.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t()) == 0) r = 0;
  return r;
}

/// The low `count` words of n >= 0.
inline std::vector<Word> words_of(const mpz_class& n, std::size_t count) {
  std::vector<Word> words(std::max(count, divide_up(bit_length(n), 64)));
  mpz_export(words.data(), nullptr, -1, sizeof(Word), 0, 0, n.get_mpz_t());
  words.resize(count);
  return words;
}

inline mpz_class integer_of(std::span<const Word> words) {
  mpz_class n;
  mpz_import(n.get_mpz_t(), words.size(), -1, sizeof(Word), 0, 0, words.data());
  return n;
}

/// Bits [position, position + count), count < 64. Bits past the end are zero.
inline Word bits_at(std::span<const Word> words, std::size_t position, std::size_t count) {
  const std::size_t index = position / 64;
  const std::size_t shift = position % 64;
  Word value = index < words.size() ? words[index] >> shift : 0;
  if (shift + count > 64 && index + 1 < words.size()) value |= words[index + 1] << (64 - shift);
  return value & ((Word{1} << count) - 1);
}

/// XORs `value`, shifted left by `position`, into the words. Bits past the end are dropped.
inline void xor_bits_at(std::span<Word> words, std::size_t position, Word value) {
  const std::size_t index = position / 64;
  const std::size_t shift = position % 64;
  if (index < words.size()) words[index] ^= value << shift;
  if (shift != 0 && index + 1 < words.size()) words[index + 1] ^= value >> (64 - shift);
}

/// The bytes must fit the words.
inline void read_big_endian(std::span<const std::uint8_t> bytes, std::span<Word> words) {
  std::size_t end = bytes.size();
  for (Word& word : words) {
    const std::size_t begin = end - std::min<std::size_t>(end, 8);
    Word value = 0;
    if (end >= 8) {
      std::memcpy(&value, &bytes[begin], 8);
      value = __builtin_bswap64(value);
    } else {
      for (std::size_t i = 0; i < end; ++i) value = value << 8 | bytes[i];
    }
    word = value;
    end = begin;
  }
}

/// Likewise.
inline void read_little_endian(std::span<const std::uint8_t> bytes, std::span<Word> words) {
  std::fill(words.begin(), words.end(), 0);
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(words.data()));
}

/// Fills all the bytes, which must be no longer than the words.
inline void write_big_endian(std::span<const Word> words, std::span<std::uint8_t> bytes) {
  std::size_t i = 0;
  for (; i + 8 <= bytes.size(); i += 8) {
    const Word swapped = __builtin_bswap64(words[i / 8]);
    std::memcpy(&bytes[bytes.size() - 8 - i], &swapped, 8);
  }
  for (; i < bytes.size(); ++i) {
    bytes[bytes.size() - 1 - i] = static_cast<std::uint8_t>(words[i / 8] >> (8 * (i % 8)));
  }
}

/// -1/odd modulo 2^64, by Newton's iteration.
constexpr Word negated_inverse(Word odd) {
  Word inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

}  // namespace parcurve::detail
