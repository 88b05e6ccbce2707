#pragma once

#include "engine/sum/public_sums.hpp"

namespace parcurve::detail {

/// Each public k as a fraction u / v modulo N, so that u = v k. Both have about half of N's bits, unless k is
/// one of the few that have no such fraction, and then the answer is k / 1. v is positive, below 2^200, and
/// odd if N is even.
struct ShortFractions {
  /// N has 250 to 256 bits, and is at most 2^255 + 2^128. Each k is below N and 2^254, in four words.
  ShortFractions(const PublicScalars& k, const mpz_class& modulus);

  /// |u| and v.
  PublicScalars numerators, denominators;
  /// Whether u is.
  std::vector<std::uint8_t> is_negative;
};

}  // namespace parcurve::detail
