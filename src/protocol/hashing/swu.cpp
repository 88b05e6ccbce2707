#include "protocol/hashing/swu.hpp"

#include "parcurve/support/numbers.hpp"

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

SwuMap::SwuMap(const CurveParameters& c, const std::optional<Isogeny>& isogeny)
    : a_(isogeny ? isogeny->a : c.a), b_(isogeny ? isogeny->b : c.b) {
  if (isogeny) kernel_ = isogeny->kernel;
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
  return kernel_.empty() ? FlaggedPoints{point} : through_isogeny(point);
}

/// Vélu's formulas, then (x, y) -> (x / d^2, y / d^3) for the degree d.
FlaggedPoints SwuMap::through_isogeny(const ColumnPoints& p) const {
  const ColumnField& f = *p.x.field;
  Column x = p.x;
  Column derivative = f.constant(1);
  Flags infinite;
  for (const mpz_class& x0 : kernel_) {
    const Column t = inverse(p.x - f.constant(x0));
    const Column ut = f.constant(4 * ((x0 * x0 + a_) * x0 + b_)) * t;
    const Column sum = f.constant(6 * x0 * x0 + 2 * a_) + ut;
    x = x + t * sum;
    derivative = derivative - square(t) * (sum + ut);
    infinite = x0 == kernel_[0] ? is_zero(t) : infinite | is_zero(t);
  }
  const mpz_class d = 2 * kernel_.size() + 1;
  return {{x * fraction(f, 1, d * d), p.y * derivative * fraction(f, 1, d * d * d)}, infinite};
}

}  // namespace parcurve::detail
