#pragma once

#include <array>
#include <optional>

#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

/// On a curve of prime order with j = 0, (x, y) -> (beta x, y) multiplies by a constant lambda. Then k P is
/// k1 P + k2 lambda P with k1 and k2 of half the length, which halves the doublings (Gallant, Lambert and
/// Vanstone, "Faster point multiplication on elliptic curves with efficient endomorphisms", 2001).
class Endomorphism {
 public:
  /// Nothing if the curve has none. It acts on the curve's short Weierstrass form.
  static std::optional<Endomorphism> of(const CurveParameters& curve);

  /// k1 and k2, both nonnegative. Constant time.
  std::array<Scalar, 2> split(const Scalar& k) const;

  mpz_class beta;
  /// No sum a P + b lambda P is infinite for a and b, not both zero, below 2 to this power in size.
  std::size_t order_bits = 0;

 private:
  using Words = std::vector<Word>;

  /// The scalars' length in words, and the halves' in bits.
  std::size_t words_ = 0;
  std::size_t half_bits_ = 0;
  /// k's coordinate along each vector of the lattice's basis is k times this, shifted down by words_ + 1
  /// words.
  std::array<Words, 2> ratios_;
  /// Modulo 2^(64 words_): minus each basis vector, and a lattice vector that makes both halves nonnegative.
  std::array<std::array<Words, 2>, 2> minus_basis_;
  std::array<Words, 2> offset_;
};

}  // namespace parcurve::detail
