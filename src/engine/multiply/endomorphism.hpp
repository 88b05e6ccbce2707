#pragma once

#include <array>
#include <optional>

#include "engine/multiply/lattice.hpp"
#include "parcurve/curve/parameters.hpp"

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

  /// The same with no allocation, once `space` has been used before. `half_of` then finds each half in it.
  void split(const Scalar& k, SecretVector<Word>& space) const;
  std::span<const Word> half_of(std::span<const Word> space, std::size_t j) const {
    return space.subspan(j * lattice_.words(), lattice_.words());
  }
  /// The width of a half.
  std::size_t half_bits() const { return half_bits_; }

  /// The same for numbers that lie back to back, each in as many words as the order has. So does each half.
  std::array<std::vector<Word>, 2> split_public(std::span<const Word> numbers) const;

  mpz_class beta;
  /// No sum a P + b lambda P is infinite for a and b, not both zero, below 2 to this power in size.
  std::size_t order_bits = 0;

 private:
  explicit Endomorphism(Lattice lattice) : lattice_(std::move(lattice)) {}

  Lattice lattice_;
  std::size_t half_bits_ = 0;
  /// A lattice vector that makes both halves nonnegative.
  std::vector<Word> offset_;
};

}  // namespace parcurve::detail
