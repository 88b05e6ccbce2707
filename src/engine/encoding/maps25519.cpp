#include "engine/encoding/maps25519.hpp"

namespace parcurve::detail::maps25519 {
namespace {

// edwards25519's d, and the square roots that the two RFCs choose.
constexpr const char* d_hex = "0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3";
constexpr const char* root_of_minus_one =
    "0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0";
constexpr const char* root_of_minus_one_less_d =
    "0x376931bf2b8348ac0f3cfcc931f5d1fdaf9d8e0c1b7854bd7e97f6a0497b2e1b";
constexpr const char* inverse_root_of_minus_one_less_d =
    "0x786c8905cfaffca216c27b91fe01d8409d2f16175a4172be99c8fdaa805d40ea";
constexpr const char* root_of_minus_486664 =
    "0xf26edf460a006bbd27b08dc03fc4f7ec5a1d3d14b7d1a82cc6e04aaff457e06";

Column constant(const Column& beside, const char* hex) { return beside.field->constant(mpz_class(hex)); }
Column made_even(const Column& a) { return negated_if(is_odd(a), a); }

struct Root {
  Flags exists;
  /// The even root of u / v or, if that has none, of i u / v. It is zero if v is.
  Column value;
};

/// (u v^3) (u v^7)^((p - 5) / 8) is a root of u / v times a fourth root of unity, which its square shows.
Root root_of_ratio(const Column& u, const Column& v) {
  const ColumnField& f = *u.field;
  const Column i = constant(u, root_of_minus_one);
  const Column v_squared = square(v);
  const Column uv_cubed = u * v_squared * v;
  const Column r = uv_cubed * f.power(uv_cubed * square(v_squared), f.modulus / 8);
  const Column check = v * square(r);
  const Flags opposite = is_zero(check + u);
  return {is_zero(check - u) | opposite, made_even(select(opposite | is_zero(check + u * i), r * i, r))};
}

/// To y^2 = x^3 + 486662 x^2 + x, with Z = 2. 1 + 2u^2 is never zero, as -1/2 is not a square.
ColumnPoints elligator(const Column& u) {
  const ColumnField& f = *u.field;
  const Column one = f.constant(1);
  const Column j = f.constant(486662);
  const Column u_squared = square(u);
  const Column x = -j * inverse(one + u_squared + u_squared);
  const auto [on_curve, root] = root_of_ratio(((x + j) * x + one) * x, one);
  // The other x has 2u^2 times this y^2. `root` then squares to i y^2, and 1 - i to 2 / i.
  const Column y = select(on_curve, root, root * u * (one - constant(u, root_of_minus_one)));
  return {select(on_curve, x, -j - x), negated_if(is_odd(y) ^ on_curve, y)};
}

}  // namespace

FlaggedPoints decode_ristretto(const Column& s) {
  const Column one = s.field->constant(1);
  const Column s_squared = square(s);
  const Column less = one - s_squared;
  const Column more = one + s_squared;
  const Column more_squared = square(more);
  const Column v = -constant(s, d_hex) * square(less) - more_squared;
  const auto [exists, inverse_root] = root_of_ratio(one, v * more_squared);
  const Column x_factor = inverse_root * more;
  const ColumnPoints p{made_even((s + s) * x_factor), less * inverse_root * x_factor * v};
  return {p, ~exists | is_odd(p.x * p.y) | is_zero(p.y)};
}

Column encode_ristretto(const ColumnPoints& p) {
  const Column one = p.x.field->constant(1);
  const Column i = constant(one, root_of_minus_one);
  const Column u = one - square(p.y);
  const Column t = p.x * p.y;
  const Column inverse_root = root_of_ratio(one, u * square(t)).value;
  // The RFC's z_inv is 1 for an affine point. It is 0 for the identity's four points, but so is inverse_root.
  const Flags rotate = is_odd(t);
  const Column x = select(rotate, p.y * i, p.x);
  const Column y = negated_if(is_odd(x), select(rotate, p.x * i, p.y));
  const Column factor = select(rotate, u * constant(one, inverse_root_of_minus_one_less_d), t);
  return made_even(inverse_root * factor * (one - y));
}

FlaggedPoints map_to_ristretto(const Column& t) {
  const Column one = t.field->constant(1);
  const Column d = constant(t, d_hex);
  const Column r = constant(t, root_of_minus_one) * square(t);
  const Column v = (-one - r * d) * (r + d);
  const auto [exists, root] = root_of_ratio((r + one) * (one - square(d)), v);
  const Column s = select(exists, root, -made_even(root * t));
  const Column n = select(exists, -one, r) * (r - one) * square(d - one) - v;
  const Column s_squared = square(s);
  const ColumnPoints p{(s + s) * v * inverse(n * constant(t, root_of_minus_one_less_d)),
                       (one - s_squared) * inverse(one + s_squared)};
  return {p, is_zero(p.x)};
}

FlaggedPoints map_to_montgomery(const Column& u) { return {elligator(u)}; }

FlaggedPoints map_to_edwards(const Column& u) {
  const Column one = u.field->constant(1);
  const auto [s, t] = elligator(u);
  const Column shared = inverse(t * (s + one));
  const ColumnPoints p{constant(u, root_of_minus_486664) * s * (s + one) * shared, (s - one) * t * shared};
  return {p, is_zero(shared)};
}

}  // namespace parcurve::detail::maps25519
