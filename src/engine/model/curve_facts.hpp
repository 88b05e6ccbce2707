#pragma once

#include "engine/model/forms.hpp"

/// What follows from a curve's public parameters.
namespace parcurve::detail {

/// The same group on a short Weierstrass curve. A binary curve, x25519 and x448 give themselves.
CurveParameters weierstrass_form(const CurveParameters& curve);

/// The map to the isomorphic short Weierstrass curve that is cheapest to work on: a = -3 if there is one.
WeierstrassMap cheapest_weierstrass_map(const mpz_class& p, const Cubic& cubic);

/// The cofactor that brings the number of points nearest to the field's size plus one.
mpz_class nearest_cofactor(const CurveParameters& curve);
/// Throws std::invalid_argument if Hasse's bound rules out the stated cofactor. Whatever multiplies by the
/// cofactor, or hands it on, calls this first.
void require_possible_cofactor(const CurveParameters& curve);

/// Whether logarithms on the curve are known to be easier than on a sound one of 224 bits: its order is
/// shorter, or they reduce to a finite field of under 2,048 bits, or to additions.
bool is_weak(const CurveParameters& curve);

/// Every point that the cofactor does not send to infinity has an order of at least 2 to this power. It is
/// 0 if the curve's stated order and cofactor do not prove as much.
std::size_t proven_order_bits(const CurveParameters& curve);
/// Whether they prove that the number of points is odd.
bool has_odd_order(const CurveParameters& curve);

}  // namespace parcurve::detail
