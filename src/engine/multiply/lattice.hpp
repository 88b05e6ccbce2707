#pragma once

#include <array>

#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

/// The pairs (a, b) for which a P + b f(P) is infinite, for an endomorphism f. Subtracting a near one from
/// (k, 0) leaves a pair of half the length with the same product.
class Lattice {
 public:
  using Vector = std::array<mpz_class, 2>;

  /// For scalars of up to `words` words.
  Lattice(const std::array<Vector, 2>& basis, std::size_t words);

  std::size_t words() const { return words_; }
  /// The vectors given, perhaps negated.
  const std::array<Vector, 2>& basis() const { return basis_; }

  /// A pair's two numbers back to back, each in words() words of two's complement.
  std::vector<Word> words_of_pair(const Vector& pair) const;
  /// Sets `space` to (k, 0) less a lattice vector, in that layout. It is e0 and e1 times the vectors of
  /// basis(), with e0 and e1 from 0 to just over 1. Constant time.
  void remainder(const Scalar& k, SecretVector<Word>& space) const;
  /// The same in place: the space starts with k, in words() words, and then starts with the pair.
  void reduce(std::span<Word> space) const;
  std::size_t space_needed() const;
  /// Adds a pair if `bit` is 1. Constant time.
  void add_if(Word bit, std::span<Word> sum, std::span<const Word> pair) const;

 private:
  std::size_t words_;
  std::array<Vector, 2> basis_;
  /// k's coordinate along each vector is k times this, shifted down by words_ + 1 words.
  std::array<std::vector<Word>, 2> ratios_;
  std::array<std::vector<Word>, 2> minus_basis_;
};

}  // namespace parcurve::detail
