#pragma once

#include <utility>

#include "parcurve/support/words.hpp"

/// Public polynomials over GF(2), as integers with one bit a coefficient.
namespace parcurve::detail {

inline std::size_t degree_of(const mpz_class& polynomial) { return bit_length(polynomial) - 1; }

/// The quotient and remainder. Variable time.
inline std::pair<mpz_class, mpz_class> divide_polynomials(mpz_class a, const mpz_class& b) {
  mpz_class quotient = 0;
  while (bit_length(a) >= bit_length(b)) {
    const std::size_t shift = bit_length(a) - bit_length(b);
    mpz_setbit(quotient.get_mpz_t(), shift);
    a ^= b << shift;
  }
  return {quotient, a};
}

}  // namespace parcurve::detail
