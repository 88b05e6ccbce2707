#pragma once

#include "engine/column/formulas.hpp"

/// The maps over GF(2^255 - 19), in constant time: ristretto255's (RFC 9496) and Elligator 2 (RFC 9380).
namespace parcurve::detail::maps25519 {

/// A ristretto255 element is a point of edwards25519, give or take one of order 4 or less. The strings that
/// encode none are flagged.
FlaggedPoints decode_ristretto(const Column& s);
Column encode_ristretto(const ColumnPoints& p);

/// These flag the images that are infinite.
FlaggedPoints map_to_ristretto(const Column& t);
FlaggedPoints map_to_montgomery(const Column& u);
FlaggedPoints map_to_edwards(const Column& u);

}  // namespace parcurve::detail::maps25519
