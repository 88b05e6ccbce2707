#include "protocol/hashing/svdw.hpp"

#include "parcurve/field/gmp_field.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {

SvdwMap::SvdwMap(const CurveParameters& curve) : a_(curve.a), b_(curve.b) {
  const mpz_class& p = curve.modulus;
  const auto g = [&](const mpz_class& x) { return residue((x * x + a_) * x + b_, p); };
  const auto symbol = [&](const mpz_class& n) { return mpz_jacobi(n.get_mpz_t(), p.get_mpz_t()); };
  // The search of the RFC's appendix H.1.
  for (z_ = 1; z_ < p; z_ = z_ > 0 ? mpz_class(-z_) : mpz_class(1 - z_)) {
    g_of_z_ = g(z_);
    const mpz_class h = residue(3 * z_ * z_ + 4 * a_, p);
    const mpz_class radicand = residue(-g_of_z_ * h, p);
    if (symbol(radicand) != 1 || (symbol(g_of_z_) == -1 && symbol(g(z_ * (p / 2))) == -1)) continue;
    const GmpField f(p);
    root_ = SquareRoot<GmpField>(f)(f, radicand);
    if (test_bit(root_, 0)) root_ = p - root_;
    third_factor_ = -4 * g_of_z_ * inverse_vartime(h, p);
    return;
  }
  throw std::invalid_argument("the curve is too small to hash to");
}

FlaggedPoints SvdwMap::operator()(const Column& u) const {
  const ColumnField& f = *u.field;
  const auto right_side = [&](const Column& x) { return (square(x) + f.constant(a_)) * x + f.constant(b_); };
  const Column scaled = square(u) * f.constant(g_of_z_);
  const Column above = f.constant(1) + scaled;
  const Column below = f.constant(1) - scaled;
  const Column shared = inverse(above * below);
  // Since p / 2 rounds down, it is -1/2 in the field.
  const Column middle = f.constant(z_ * (f.modulus / 2));
  const Column offset = u * below * shared * f.constant(root_);

  // The last of the three candidates is on the curve if neither of the others is, and the first one wins.
  Column x = f.constant(z_) + f.constant(third_factor_) * square(square(above) * shared);
  Column y = f.root(right_side(x));
  for (const Column& candidate : {middle + offset, middle - offset}) {
    const Column y_squared = right_side(candidate);
    const Column root = f.root(y_squared);
    const Flags on_curve = is_zero(square(root) - y_squared);
    x = select(on_curve, candidate, x);
    y = select(on_curve, root, y);
  }
  return {{x, negated_if(is_odd(u) ^ is_odd(y), y)}};
}

}  // namespace parcurve::detail
