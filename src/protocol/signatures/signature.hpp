#pragma once

#include <optional>

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/common/der.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {

/// The curve that a key's signatures are on. Throws unless the options give that key ECDSA.
Curve signing_curve(const Curve& curve, const SignatureOptions& how);
/// Throws unless the digest has the hash's length. ECDSA itself would cut or pad anything else.
void require_digest(ByteView digest, Hash hash);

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

  static std::optional<Signature> read(ByteView bytes, SignatureFormat format, std::size_t size) {
    return format == SignatureFormat::raw ? from_raw(bytes, size) : from_der(bytes);
  }

  Bytes write(SignatureFormat format, std::size_t size) const {
    return format == SignatureFormat::raw ? to_raw(size) : to_der();
  }
  Bytes to_der() const { return der::sequence({der::integer(r), der::integer(s)}); }
  Bytes to_raw(std::size_t size) const { return concatenated({bytes_of(r, size), bytes_of(s, size)}); }

  bool in_range(const mpz_class& order) const { return r != 0 && s != 0 && r < order && s < order; }
  /// s and order - s are both valid, and this is the greater.
  bool has_high_s(const mpz_class& order) const { return s < order && 2 * s > order; }
};

}  // namespace parcurve::detail
