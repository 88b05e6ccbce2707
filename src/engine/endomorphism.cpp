#include "engine/endomorphism.hpp"

#include "engine/curve_facts.hpp"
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
  // The norm a^2 - a b + b^2 of such a sum is a multiple of n.
  e.order_bits = (bit_length(n) - std::min<std::size_t>(bit_length(n), 3)) / 2;

  const auto& basis = e.lattice_.basis();
  const auto extreme = [&](std::size_t j, int sign) {
    mpz_class sum = 0;
    for (const Vector& v : basis)
      sum += sgn(v[j]) == sign ? mpz_class(v[j] + v[j] / 1024 + sign) : mpz_class(0);
    return sum;
  };
  std::optional<std::pair<mpz_class, Vector>> best;
  for (int step = 0; step < 81; ++step) {
    const auto component = [&](std::size_t j) {
      return mpz_class((step / 9 - 4) * basis[0][j] + (step % 9 - 4) * basis[1][j]);
    };
    const Vector offset{component(0), component(1)};
    if (offset[0] + extreme(0, -1) < 0 || offset[1] + extreme(1, -1) < 0) continue;
    const mpz_class largest = std::max<mpz_class>(offset[0] + extreme(0, 1), offset[1] + extreme(1, 1));
    if (!best || largest < best->first) best = {largest, offset};
  }
  if (!best) return std::nullopt;
  e.half_bits_ = bit_length(best->first);
  e.offset_ = e.lattice_.words_of_pair(best->second);
  return e;
}

std::array<Scalar, 2> Endomorphism::split(const Scalar& k) const {
  SecretVector<Word> halves = lattice_.remainder(k);
  lattice_.add_if(1, halves, offset_);
  const std::size_t words = lattice_.words();
  SecretVector<std::uint8_t> bytes(8 * words);
  const auto half = [&](std::size_t j) {
    write_big_endian(std::span(halves).subspan(j * words, words), bytes);
    return Scalar(bytes).slice(0, half_bits_);
  };
  return {half(0), half(1)};
}

}  // namespace parcurve::detail
