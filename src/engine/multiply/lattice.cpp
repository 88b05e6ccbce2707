#include "engine/multiply/lattice.hpp"

#include "parcurve/support/verify.hpp"

namespace parcurve::detail {

Lattice::Lattice(const std::array<Vector, 2>& basis, std::size_t words) : words_(words), basis_(basis) {
  // (k, 0) = k (v1[1] v0 - v0[1] v1) / determinant. Each vector's sign makes its coordinate nonnegative.
  const mpz_class determinant = basis[0][0] * basis[1][1] - basis[0][1] * basis[1][0];
  const Vector numerators{basis[1][1] * sgn(determinant), -basis[0][1] * sgn(determinant)};
  for (std::size_t i = 0; i < 2; ++i) {
    if (numerators[i] < 0) basis_[i] = {-basis[i][0], -basis[i][1]};
    ratios_[i] = words_of((abs(numerators[i]) << 64 * (words + 1)) / abs(determinant), words + 1);
    minus_basis_[i] = words_of_pair({-basis_[i][0], -basis_[i][1]});
  }
}

std::vector<Word> Lattice::words_of_pair(const Vector& pair) const {
  const mpz_class radix = power_of_two(64 * words_);
  return words_of(residue(pair[0], radix) + radix * residue(pair[1], radix), 2 * words_);
}

std::size_t Lattice::space_needed() const {
  const auto n = static_cast<mp_size_t>(words_);
  // The pair, k, a product, a coordinate's product, and GMP's scratch space.
  return 7 * words_ + 1 + static_cast<std::size_t>(mpn_sec_mul_itch(n + 1, n));
}

void Lattice::remainder(const Scalar& k, SecretVector<Word>& space) const {
  PARCURVE_CHECK(k.width() <= 64 * words_);
  space.resize(space_needed());
  for (std::size_t i = 0; i < words_; ++i)
    space[i] = k.bits(64 * i, 32) | Word{k.bits(64 * i + 32, 32)} << 32;
  reduce(space);
  space.resize(2 * words_);
}

void Lattice::reduce(std::span<Word> space) const {
  const auto n = static_cast<mp_size_t>(words_);
  Word* const pair = space.data();
  Word* const whole = pair + 2 * n;
  Word* const product = whole + n;
  Word* const wide = product + 2 * n;
  Word* const scratch = wide + 2 * n + 1;
  for (std::size_t i = 0; i < words_; ++i) {
    whole[i] = pair[i];
    pair[words_ + i] = 0;
  }
  for (std::size_t i = 0; i < 2; ++i) {
    mpn_sec_mul(wide, ratios_[i].data(), n + 1, whole, n, scratch);
    for (std::size_t j = 0; j < 2; ++j) {
      mpn_sec_mul(product, wide + n + 1, n, &minus_basis_[i][j * words_], n, scratch);
      mpn_add_n(pair + j * n, pair + j * n, product, n);
    }
  }
}

void Lattice::add_if(Word bit, std::span<Word> sum, std::span<const Word> pair) const {
  for (const std::size_t at : {std::size_t{0}, words_})
    mpn_cnd_add_n(bit, &sum[at], &sum[at], &pair[at], static_cast<mp_size_t>(words_));
}

}  // namespace parcurve::detail
