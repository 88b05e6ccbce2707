#pragma once

#include "engine/column/column_points.hpp"

/// The maps over GF(2^255 - 19), in constant time: ristretto255's (RFC 9496) and Elligator 2 (RFC 9380).
/// Each gives a point for each of `count` elements.
namespace parcurve::detail::maps25519 {

struct Decoded {
  ColumnPoints point;
  Flags invalid;
};

/// A ristretto255 element is a point of edwards25519, give or take one of order 4 or less.
Decoded decode_ristretto(const Column& s);
Column encode_ristretto(const ColumnPoints& p);

PointBlock map_to_ristretto(const Column& t, std::size_t count);
PointBlock map_to_montgomery(const Column& u, std::size_t count);
PointBlock map_to_edwards(const Column& u, std::size_t count);

}  // namespace parcurve::detail::maps25519
