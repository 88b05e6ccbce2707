#pragma once

#include "parcurve/curve.hpp"

/// RFC 9380's hash_to_curve with XMD, on short Weierstrass curves over GF(p), curve25519, edwards25519 and
/// ristretto255. Another curve throws std::invalid_argument. docs/curves.md lists the suites.
namespace parcurve {

/// A point of the generator's subgroup for each message, in time that depends only on the messages' lengths.
/// `domain` is the domain separation tag, which must not be empty, or name another suite for this curve. The
/// options' method is ignored.
PARCURVE_API Results hash_to_curve(const Curve& curve, ByteView domain, std::span<const ByteView> messages,
                                   const Options& options = {});

/// Such as "P256_XMD:SHA-256_SSWU_RO_".
PARCURVE_API std::string hash_to_curve_suite(const Curve& curve);

}  // namespace parcurve
