#include "engine/multiply/endomorphism.hpp"

#include "engine/model/curve_facts.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/group/group.hpp"
#include "parcurve/scalar/naf.hpp"

namespace parcurve::detail {
namespace {

using Vector = Lattice::Vector;

/// For a prime that is 1 modulo 3.
mpz_class cube_root_of_unity(const mpz_class& p) {
  mpz_class root = 1;
  for (mpz_class base = 2; root == 1; ++base)
    mpz_powm(root.get_mpz_t(), base.get_mpz_t(), mpz_class(p / 3).get_mpz_t(), p.get_mpz_t());
  return root;
}

/// Gauss's reduction of the lattice of (a, b) with a + b lambda = 0 modulo n.
std::array<Vector, 2> short_basis(const mpz_class& n, const mpz_class& lambda) {
  const auto dot = [](const Vector& a, const Vector& b) { return mpz_class(a[0] * b[0] + a[1] * b[1]); };
  Vector u{-lambda, 1};
  Vector v{n, 0};
  do {
    u.swap(v);
    mpz_class steps;
    mpz_fdiv_q(steps.get_mpz_t(), mpz_class(2 * dot(u, v) + dot(v, v)).get_mpz_t(),
               mpz_class(2 * dot(v, v)).get_mpz_t());
    u = {u[0] - steps * v[0], u[1] - steps * v[1]};
  } while (dot(u, u) < dot(v, v));
  return {u, v};
}

/// The bound of half j of a remainder, from below if `sign` is -1 and from above if it is 1. A remainder is
/// e0 v0 + e1 v1 with each e from 0 to just over 1, so its bound takes the vectors of that sign, with a
/// margin.
mpz_class bound_of_half(const std::array<Vector, 2>& basis, std::size_t j, int sign) {
  mpz_class sum = 0;
  for (const Vector& v : basis) {
    if (sgn(v[j]) == sign) sum += v[j] + v[j] / 1024 + sign;
  }
  return sum;
}

struct Offset {
  Vector vector;
  mpz_class largest_half;
};

/// Adding a lattice vector leaves the product as it is. Of those that make both halves of every remainder
/// nonnegative, this finds the one that leaves them shortest. docs/derivations.md says why it is near zero.
std::optional<Offset> best_offset(const std::array<Vector, 2>& basis) {
  constexpr int reach = 4;
  std::optional<Offset> best;
  for (int a = -reach; a <= reach; ++a) {
    for (int b = -reach; b <= reach; ++b) {
      const Vector offset{a * basis[0][0] + b * basis[1][0], a * basis[0][1] + b * basis[1][1]};
      const auto bound = [&](std::size_t j, int sign) {
        return mpz_class(offset[j] + bound_of_half(basis, j, sign));
      };
      if (bound(0, -1) < 0 || bound(1, -1) < 0) continue;
      const mpz_class largest = std::max(bound(0, 1), bound(1, 1));
      if (!best || largest < best->largest_half) best = {offset, largest};
    }
  }
  return best;
}

}  // namespace

std::optional<Endomorphism> Endomorphism::of(const CurveParameters& any_form) {
  if (any_form.is_binary() || any_form.cofactor != 1 || any_form.modulus % 3 != 1 || any_form.order % 3 != 1)
    return std::nullopt;
  const CurveParameters curve = weierstrass_form(any_form);
  if (curve.a != 0 || proven_order_bits(curve) == 0) return std::nullopt;
  const mpz_class& n = curve.order;
  const mpz_class lambda = cube_root_of_unity(n);
  const Group<GmpField, WeierstrassForm, Jacobian> group(GmpField(curve.modulus), {curve.a, curve.b});
  Endomorphism e(Lattice(short_basis(n, lambda), divide_up(bit_length(n), 64)));
  const mpz_class image_x =
      group.to_affine(naf_vartime(group, Scalar(lambda), group.point(curve.gx, curve.gy))).x;
  e.beta = image_x * inverse_vartime(curve.gx, curve.modulus) % curve.modulus;
  // If a + b lambda is 0 modulo n, then a^2 - a b + b^2 is a multiple of n, so a or b is at least sqrt(n /
  // 3).
  e.order_bits = (bit_length(n) - std::min<std::size_t>(bit_length(n), 3)) / 2;

  const std::optional<Offset> offset = best_offset(e.lattice_.basis());
  if (!offset) return std::nullopt;
  e.half_bits_ = bit_length(offset->largest_half);
  e.offset_ = e.lattice_.words_of_pair(offset->vector);
  return e;
}

void Endomorphism::split(const Scalar& k, SecretVector<Word>& space) const {
  lattice_.remainder(k, space);
  lattice_.add_if(1, space, offset_);
}

std::array<Scalar, 2> Endomorphism::split(const Scalar& k) const {
  SecretVector<Word> space;
  split(k, space);
  return {ScalarAccess::from_words(half_of(space, 0), half_bits_),
          ScalarAccess::from_words(half_of(space, 1), half_bits_)};
}

std::array<std::vector<Word>, 2> Endomorphism::split_public(std::span<const Word> numbers) const {
  const std::size_t words = lattice_.words();
  std::array halves{std::vector<Word>(numbers.size()), std::vector<Word>(numbers.size())};
  std::vector<Word> space(lattice_.space_needed());
  for (std::size_t at = 0; at < numbers.size(); at += words) {
    std::copy_n(&numbers[at], words, space.begin());
    lattice_.reduce(space);
    lattice_.add_if(1, space, offset_);
    for (std::size_t j = 0; j < 2; ++j) std::copy_n(&space[j * words], words, &halves[j][at]);
  }
  return halves;
}

}  // namespace parcurve::detail
