#include "engine/curve_facts.hpp"

#include "engine/edwards_model.hpp"
#include "parcurve/field/gmp_field.hpp"

namespace parcurve::detail {

CurveParameters weierstrass_form(const CurveParameters& curve) {
  if (curve.form == WeierstrassForm::name || curve.is_binary() || curve.rfc7748) return curve;
  const GmpField f(curve.modulus);
  AffinePoint<GmpField> g{curve.gx, curve.gy};
  if (curve.form == EdwardsForm::name) {
    std::array<Triple<GmpField>, 1> point{{{g.x, g.y, 1}}};
    EdwardsModel(f, curve).to_montgomery(f, point);
    g = {point[0][0], point[0][1]};
  }
  const WeierstrassMap map(curve.modulus, cubic_of(curve));
  g = map.forward(f, g);
  return {.name = curve.name,
          .form = std::string(WeierstrassForm::name),
          .modulus = curve.modulus,
          .a = map.image.a,
          .b = map.image.b,
          .gx = g.x,
          .gy = g.y,
          .order = curve.order,
          .cofactor = curve.cofactor};
}

WeierstrassMap cheapest_weierstrass_map(const mpz_class& p, const Cubic& cubic) {
  WeierstrassMap plain(p, cubic);
  if (plain.image.a == 0 || plain.image.a == p - 3) return plain;
  const GmpField f(p);
  const SquareRoot<GmpField> root(f);
  const mpz_class u_squared = root(f, f.mul(p - 3, f.inv(plain.image.a)));
  for (const mpz_class& candidate : {u_squared, negated(f, u_squared)}) {
    WeierstrassMap map(p, cubic, root(f, candidate));
    if (map.image.a == p - 3) return map;
  }
  return plain;
}

std::size_t proven_order_bits(const CurveParameters& curve) {
  // By Hasse's theorem, a prime above 4 sqrt(q) has only one multiple that can be the number of points.
  const mpz_class q = curve.field_order();
  const mpz_class trace = q + 1 - curve.order * curve.cofactor;
  const bool proven = curve.cofactor > 0 && curve.order * curve.order > 16 * q && trace * trace <= 4 * q &&
                      mpz_probab_prime_p(curve.order.get_mpz_t(), 1) != 0;
  return proven ? bit_length(curve.order) - 1 : 0;
}

}  // namespace parcurve::detail
