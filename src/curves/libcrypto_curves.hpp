#pragma once

#include <optional>

#include "parcurve/curve.hpp"

/// The named curves that are not built in. Their constants come from libcrypto's table.
namespace parcurve::detail {

std::vector<std::string> libcrypto_curve_names();

/// In any letter case. Throws std::invalid_argument for a curve that has no OID.
std::optional<Curve> libcrypto_curve_named(std::string_view name);
/// The OID is dotted.
std::optional<Curve> libcrypto_curve_with_oid(const std::string& oid);

}  // namespace parcurve::detail
