#pragma once

#include "engine/column/column.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/hash.hpp"

namespace parcurve::detail {

/// What a curve's suite is built from.
struct SuiteHash {
  explicit SuiteHash(const CurveParameters& curve);

  /// The uniform bytes for one number modulo this: RFC 9380's L.
  std::size_t bytes_for(const mpz_class& modulus) const {
    return divide_up(bit_length(modulus) + security_bits, 8);
  }

  Hash hash;
  std::size_t hash_bits;
  std::size_t security_bits;
};

/// RFC 9380's expand_message_xmd, with one domain separation tag.
class Expander {
 public:
  /// Throws std::invalid_argument if the tag is empty.
  Expander(Hash hash, ByteView domain);

  /// `size` bytes for each message, back to back.
  Bytes operator()(std::size_t count, const BytesAt& message, std::size_t size) const;

 private:
  Hash hash_;
  /// The tag and its length, as every hash input ends.
  Bytes domain_;
};

}  // namespace parcurve::detail
