#pragma once

#include "parcurve/support/bytes.hpp"
#include "parcurve/support/words.hpp"

/// Public integers to and from big-endian bytes.
namespace parcurve::detail {

inline Bytes bytes_of(const mpz_class& n, std::size_t size) {
  Bytes bytes(size);
  write_big_endian(words_of(n, divide_up(size, 8)), bytes);
  return bytes;
}

inline mpz_class integer_of_bytes(ByteView bytes) {
  mpz_class n;
  mpz_import(n.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return n;
}

}  // namespace parcurve::detail
