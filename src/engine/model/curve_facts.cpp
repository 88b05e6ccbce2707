#include "engine/model/curve_facts.hpp"

#include "engine/encoding/codec.hpp"
#include "engine/model/edwards_model.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {
namespace {

/// The number of points is within 2 sqrt(q) of q + 1.
bool within_hasse_bound(const CurveParameters& curve) {
  const mpz_class trace = curve.field_order() + 1 - curve.order * curve.cofactor;
  return trace * trace <= 4 * curve.field_order();
}

}  // namespace

CurveParameters weierstrass_form(const CurveParameters& curve) {
  if (curve.form == WeierstrassForm::name || curve.is_binary() || !Codec::of(curve)->has_coordinates())
    return curve;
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

mpz_class nearest_cofactor(const CurveParameters& curve) {
  return (curve.field_order() + 1 + curve.order / 2) / curve.order;
}

void require_possible_cofactor(const CurveParameters& curve) {
  if (within_hasse_bound(curve)) return;
  throw std::invalid_argument(
      "the stated cofactor of " + curve.name +
      " is impossible: by Hasse's bound, no curve over its field has that many points. "
      "The nearest that fits its order is " +
      nearest_cofactor(curve).get_str());
}

bool is_weak(const CurveParameters& curve) {
  const mpz_class q = curve.field_order();
  if (bit_length(curve.order) < 224 || curve.order == q) return true;
  // A pairing carries logarithms into the field of q^k elements, where q^k is 1 modulo the order.
  mpz_class power = 1;
  for (std::size_t k = 1; k * curve.field_bits() < 2048; ++k) {
    power = power * q % curve.order;
    if (power == 1) return true;
  }
  return false;
}

std::size_t proven_order_bits(const CurveParameters& curve) {
  // A prime above 4 sqrt(q) has only one multiple within the bound.
  const bool proven = curve.cofactor > 0 && curve.order * curve.order > 16 * curve.field_order() &&
                      within_hasse_bound(curve) && mpz_probab_prime_p(curve.order.get_mpz_t(), 1) != 0;
  return proven ? bit_length(curve.order) - 1 : 0;
}

bool has_odd_order(const CurveParameters& curve) {
  return proven_order_bits(curve) != 0 && test_bit(curve.order * curve.cofactor, 0);
}

}  // namespace parcurve::detail
