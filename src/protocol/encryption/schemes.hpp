#pragma once

#include "parcurve/curve/parameters.hpp"
#include "protocol/common/header.hpp"

/// What follows the header in each kind of encrypted file.
namespace parcurve::detail {

inline constexpr std::size_t hpke_tag_size = 16;
/// After the header, the suite's three identifiers and the encapsulated key.
inline std::size_t hpke_chunks_start(const PublicKey& recipient) {
  return header_size + 6 + recipient.point().size();
}

/// The sizes in an ElGamal file. A point's x is a block and then a counter byte, below the field's top bit.
struct ElGamalLayout {
  static constexpr std::size_t pairs_start = header_size + key_tag_size;

  explicit ElGamalLayout(const Curve& curve)
      : point_size(1 + curve.field_size()), field_bits(curve.parameters().field_bits()) {}

  std::size_t block_size() const { return (field_bits - 1) / 8 - 1; }
  /// Where the block starts among the bytes of x.
  std::size_t block_place() const { return point_size - 2 - block_size(); }
  std::size_t pair_size() const { return 2 * point_size; }

  std::size_t point_size;
  std::size_t field_bits;
};

void hpke_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink);
void hpke_decrypt(const PrivateKey& key, ByteView header, const Source& source, const Sink& sink);

void elgamal_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink);
void elgamal_decrypt(const PrivateKey& key, const Source& source, const Sink& sink);

}  // namespace parcurve::detail
