#pragma once

#include <optional>

#include "parcurve/curve.hpp"
#include "protocol/common/der.hpp"

/// How files name a curve.
namespace parcurve::detail {

inline constexpr std::size_t curve_tag_size = 8;

/// SEC 1's ECParameters: the curve's OID if other tools know it, or else its Weierstrass form in full.
Bytes write_parameters(const Curve& curve);
/// Checks explicit parameters, and recognises a built-in curve in them. If a curve is expected, those of
/// another field are refused first.
Curve read_parameters(const der::Item& parameters, const Curve* expected = nullptr);

/// Whether the two have the same Weierstrass form, generator and encoding.
bool same_curve(const Curve& a, const Curve& b);
/// Whether they are the same in their own form too, so that a point's coordinates mean the same on both.
bool same_points(const Curve& a, const Curve& b);

/// What stands for the curve in parcurve's own formats.
Bytes curve_tag(const Curve& curve);
/// The curve with this tag, if it is built in or libcrypto names it.
std::optional<Curve> curve_with_tag(ByteView tag);
/// Its name, or words saying that there is none.
std::string name_of_tag(ByteView tag);

}  // namespace parcurve::detail
