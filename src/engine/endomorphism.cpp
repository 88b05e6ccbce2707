#include "engine/endomorphism.hpp"

#include "curve_state.hpp"
#include "engine/engine.hpp"
#include "forms.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/group/group.hpp"
#include "parcurve/scalar/naf.hpp"

namespace parcurve::detail {
namespace {

using Vector = std::array<mpz_class, 2>;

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
  Endomorphism e;
  const mpz_class image_x =
      group.to_affine(naf_vartime(group, Scalar(lambda), group.point(curve.gx, curve.gy))).x;
  e.beta = image_x * inverse_vartime(curve.gx, curve.modulus) % curve.modulus;
  // The norm a^2 - a b + b^2 of such a sum is a multiple of n.
  e.order_bits = (bit_length(n) - std::min<std::size_t>(bit_length(n), 3)) / 2;
  e.words_ = divide_up(bit_length(n), 64);

  // (k, 0) = k (v1[1] v0 - v0[1] v1) / determinant. Each vector's sign makes its coordinate nonnegative.
  auto basis = short_basis(n, lambda);
  const mpz_class determinant = basis[0][0] * basis[1][1] - basis[0][1] * basis[1][0];
  const Vector numerators{basis[1][1] * sgn(determinant), -basis[0][1] * sgn(determinant)};
  for (std::size_t i = 0; i < 2; ++i) {
    if (numerators[i] < 0) basis[i] = {-basis[i][0], -basis[i][1]};
    e.ratios_[i] = words_of((abs(numerators[i]) << 64 * (e.words_ + 1)) / n, e.words_ + 1);
  }

  // What rounding down leaves is e0 v0 + e1 v1, with e0 and e1 from 0 to just over 1.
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
  const auto wrapped = [&](const mpz_class& value) {
    return words_of(residue(value, power_of_two(64 * e.words_)), e.words_);
  };
  for (std::size_t j = 0; j < 2; ++j) {
    e.offset_[j] = wrapped(best->second[j]);
    for (std::size_t i = 0; i < 2; ++i) e.minus_basis_[i][j] = wrapped(-basis[i][j]);
  }
  return e;
}

std::array<Scalar, 2> Endomorphism::split(const Scalar& k) const {
  const auto n = static_cast<mp_size_t>(words_);
  // The two halves, a product, a coordinate's product, and GMP's scratch space.
  SecretVector<Word> space(7 * words_ + 1 + static_cast<std::size_t>(mpn_sec_mul_itch(n + 1, n)));
  Word* const halves = space.data();
  Word* const product = halves + 2 * n;
  Word* const wide = product + 2 * n;
  Word* const scratch = wide + 2 * n + 1;
  for (std::size_t i = 0; i < words_; ++i)
    halves[i] = k.bits(64 * i, 32) | Word{k.bits(64 * i + 32, 32)} << 32;
  const SecretVector<Word> whole(halves, halves + n);
  for (std::size_t i = 0; i < 2; ++i) {
    mpn_sec_mul(wide, ratios_[i].data(), n + 1, whole.data(), n, scratch);
    for (std::size_t j = 0; j < 2; ++j) {
      mpn_sec_mul(product, wide + n + 1, n, minus_basis_[i][j].data(), n, scratch);
      mpn_add_n(halves + j * n, halves + j * n, product, n);
      if (i == 0) mpn_add_n(halves + j * n, halves + j * n, offset_[j].data(), n);
    }
  }
  SecretVector<std::uint8_t> bytes(8 * words_);
  const auto half = [&](std::size_t j) {
    write_big_endian({halves + j * words_, words_}, bytes);
    return Scalar(bytes).slice(0, half_bits_);
  };
  return {half(0), half(1)};
}

}  // namespace parcurve::detail
