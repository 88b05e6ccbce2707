#pragma once

#include <optional>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"
#include "protocol/common/der.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {

/// The curve that a key's signatures are on.
inline Curve signing_curve(const Curve& curve) {
  if (curve.parameters().rfc7748 || curve.parameters().rfc9496)
    throw std::invalid_argument("this is the wrong kind of key: " + curve.name() +
                                " is for key agreement, not signatures");
  return curve.weierstrass();
}

/// An ECDSA signature and its two encodings. The raw one is r and then s, each of `size` bytes (IEEE 1363).
struct Signature {
  mpz_class r;
  mpz_class s;

  /// Nothing unless it is the one encoding of two numbers that are not negative.
  static std::optional<Signature> from_der(ByteView bytes) try {
    const auto numbers = der::Item::whole(bytes);
    const Signature read{numbers[0].integer(), numbers[1].integer()};
    return same_bytes(read.to_der(), bytes) ? std::optional(read) : std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
  static std::optional<Signature> from_raw(ByteView bytes, std::size_t size) {
    if (bytes.size() != 2 * size) return std::nullopt;
    return Signature{integer_of_bytes(bytes.first(size)), integer_of_bytes(bytes.last(size))};
  }

  Bytes to_der() const { return der::sequence({der::integer(r), der::integer(s)}); }
  Bytes to_raw(std::size_t size) const { return concatenated({bytes_of(r, size), bytes_of(s, size)}); }

  bool in_range(const mpz_class& order) const { return r != 0 && s != 0 && r < order && s < order; }
  /// s and order - s are both valid, and this is the greater.
  bool has_high_s(const mpz_class& order) const { return s < order && 2 * s > order; }
};

}  // namespace parcurve::detail
