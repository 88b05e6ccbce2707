#pragma once

#include <optional>

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/ecdsa.hpp"
#include "protocol/common/der.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {

/// The curve that ECDSA works on. Throws if the curve has no ECDSA.
Curve ecdsa_curve(const Curve& curve);

/// Throws unless the digest has the hash's length. ECDSA itself would cut or pad anything else.
void require_digest(ByteView digest, Hash hash);

/// Empty signatures, each with room for so many bytes. Allocated among a chunk's temporaries instead, they
/// would split up the memory that those leave, and the batch would take four times as much.
inline std::vector<Bytes> room_for_signatures(std::size_t count, std::size_t size) {
  std::vector<Bytes> signatures(count);
  for (Bytes& signature : signatures) signature.reserve(size);
  return signatures;
}

enum class Signing { messages, digests, digests_with_numbers };
std::vector<Bytes> sign_ecdsa(const PrivateKey& key, ByteStrings messages, SignatureOptions how, Signing what,
                              const Options& options);

/// Where an ECDSA signature's big-endian numbers lie in its encoding. The raw one is r and then s, each of
/// `size` bytes (IEEE 1363).
struct SignatureBytes {
  ByteView r;
  ByteView s;

  /// Nothing unless it is the one encoding of two numbers that are not negative. From DER, a number has no
  /// leading zero, and may be longer than `size`.
  static std::optional<SignatureBytes> read(ByteView bytes, SignatureFormat format, std::size_t size);
};

struct Signature {
  mpz_class r;
  mpz_class s;

  static std::optional<Signature> read(ByteView bytes, SignatureFormat format, std::size_t size) {
    const auto numbers = SignatureBytes::read(bytes, format, size);
    if (!numbers) return std::nullopt;
    return Signature{integer_of_bytes(numbers->r), integer_of_bytes(numbers->s)};
  }
  static std::optional<Signature> from_der(ByteView bytes) { return read(bytes, SignatureFormat::der, 0); }

  Bytes write(SignatureFormat format, std::size_t size) const {
    return format == SignatureFormat::raw ? to_raw(size) : to_der();
  }
  Bytes to_der() const { return der::sequence({der::integer(r), der::integer(s)}); }
  Bytes to_raw(std::size_t size) const { return concatenated({bytes_of(r, size), bytes_of(s, size)}); }

  bool in_range(const mpz_class& order) const { return r != 0 && s != 0 && r < order && s < order; }
  /// s and order - s are both valid, and this is the greater.
  bool has_high_s(const mpz_class& order) const { return s < order && s > order / 2; }
};

}  // namespace parcurve::detail
