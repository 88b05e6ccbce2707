#include "protocol/hashing/swu.hpp"

#include "engine/model/curve_facts.hpp"
#include "protocol/common/curve_identity.hpp"

namespace parcurve::detail {
namespace {

/// x^3 + a x + b has no root if its discriminant is a square, which leaves none or three, and x^p is not x
/// modulo it.
bool is_irreducible_cubic(const mpz_class& p, const mpz_class& a, const mpz_class& b) {
  if (mpz_jacobi(residue(-4 * a * a * a - 27 * b * b, p).get_mpz_t(), p.get_mpz_t()) != 1) return false;
  using Remainder = std::array<mpz_class, 3>;
  Remainder power{1, 0, 0};
  for (std::size_t bit = bit_length(p); bit-- > 0;) {
    std::array<mpz_class, 6> product;
    for (std::size_t i = 0; i < 9; ++i)
      product[i / 3 + i % 3 + (test_bit(p, bit) ? 1 : 0)] += power[i / 3] * power[i % 3];
    for (std::size_t i = 5; i >= 3; --i) {
      product[i - 2] -= a * product[i];
      product[i - 3] -= b * product[i];
    }
    for (std::size_t i = 0; i < 3; ++i) power[i] = residue(product[i], p);
  }
  return power != Remainder{0, 1, 0};
}

/// RFC 9380, appendix H.2.
mpz_class find_z(const mpz_class& p, const mpz_class& a, const mpz_class& b) {
  const auto symbol = [&](const mpz_class& n) {
    return mpz_jacobi(residue(n, p).get_mpz_t(), p.get_mpz_t());
  };
  for (mpz_class z = 1; z < p; z = z > 0 ? mpz_class(-z) : mpz_class(1 - z)) {
    const mpz_class x = b * inverse_vartime(z * a, p);
    if (symbol(z) == -1 && z != -1 && symbol(x * x * x + a * x + b) != -1 &&
        is_irreducible_cubic(p, a, b - z))
      return z;
  }
  throw std::invalid_argument("the curve is too small to hash to");
}

Column fraction(const ColumnField& f, const mpz_class& numerator, const mpz_class& denominator) {
  return f.constant(numerator * inverse_vartime(denominator, f.modulus));
}

}  // namespace

SwuMap::SwuMap(const Curve& curve) : a_(curve.parameters().a), b_(curve.parameters().b) {
  const CurveParameters& c = curve.parameters();
  if (c.form != "weierstrass" || c.field_bits() <= 8) {
    throw std::invalid_argument(
        "hashing to a curve needs a short Weierstrass curve over GF(p), such as P-256, or else curve25519, "
        "edwards25519 or ristretto255; " +
        c.name + " is not one");
  }
  require_possible_cofactor(c);
  if (same_curve(curve, Curve::named("secp256k1"))) {
    // The RFC's isogenous curve is y^2 = x^3 - 30 r^2 x + 253 b for a cube root r of -4b, and the way back
    // has -3r.
    a_ = mpz_class("0x3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533");
    b_ = 253 * c.b;
    kernel_x_ = residue(-360 * c.b * inverse_vartime(a_, c.modulus), c.modulus);
  }
  if (a_ == 0 || b_ == 0)
    throw std::invalid_argument("apart from secp256k1, hashing to a curve needs a and b not to be zero");
  z_ = find_z(c.modulus, a_, b_);
  mpz_powm(root_of_minus_z_.get_mpz_t(), residue(-z_, c.modulus).get_mpz_t(),
           mpz_class((c.modulus + 1) / 4).get_mpz_t(), c.modulus.get_mpz_t());
}

Column SwuMap::right_side(const Column& x) const {
  return (square(x) + x.field->constant(a_)) * x + x.field->constant(b_);
}

FlaggedPoints SwuMap::operator()(const Column& u) const {
  const ColumnField& f = *u.field;
  const Column zuu = f.constant(z_) * square(u);
  const Column t = inverse(square(zuu) + zuu);
  const Column first_x =
      select(is_zero(t), fraction(f, b_, a_ * z_), fraction(f, -b_, a_) * (t + f.constant(1)));
  const Column y_squared = right_side(first_x);
  const Column first_y = f.root(y_squared);
  // If that x is not on the curve, Z u^2 x is. For p = 3 mod 4 the failed root is that of -y^2, and gives its
  // y.
  const Flags on_curve = is_zero(square(first_y) - y_squared);
  const Column x = select(on_curve, first_x, zuu * first_x);
  const Column y = select(
      on_curve, first_y,
      test_bit(f.modulus, 1) ? first_y * f.constant(root_of_minus_z_) * zuu * u : f.root(right_side(x)));
  const ColumnPoints point{x, negated_if(is_odd(u) ^ is_odd(y), y)};
  return kernel_x_ != 0 ? through_isogeny(point) : FlaggedPoints{point};
}

/// Vélu's formulas, then (x, y) -> (x / 9, y / 27).
FlaggedPoints SwuMap::through_isogeny(const ColumnPoints& p) const {
  const ColumnField& f = *p.x.field;
  const Column x0 = f.constant(kernel_x_);
  const Column t = inverse(p.x - x0);
  const Column ut = f.constant(4) * right_side(x0) * t;
  const Column sum = f.constant(6 * kernel_x_ * kernel_x_ + 2 * a_) + ut;
  const ColumnPoints image{(p.x + t * sum) * fraction(f, 1, 9),
                           p.y * (f.constant(1) - square(t) * (sum + ut)) * fraction(f, 1, 27)};
  return {image, is_zero(t)};
}

}  // namespace parcurve::detail
