#pragma once

#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// Made once, so that every user of one shares its engines.
const std::vector<Curve>& builtin_curves();
/// What edwards25519's alias gives. It is the same group, so it is not listed again.
const Curve& ed25519_curve();

/// By its exact name. A call that is often repeated keeps the answer, which lasts as long as the program.
const Curve& builtin_curve(std::string_view name);
const Curve& secp256k1_curve();

}  // namespace parcurve::detail
