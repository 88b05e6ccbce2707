#pragma once

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/keys.hpp"

/// Where the pieces of an encrypted file lie, for a program that shows them. docs/formats.md has the layouts.
namespace parcurve {

inline constexpr std::size_t hpke_tag_size = 16;
/// After the header, the suite's three identifiers and the encapsulated key.
inline std::size_t hpke_chunks_start(const PublicKey& recipient) { return 24 + recipient.point().size(); }

/// The sizes in an ElGamal file. A point's x is a block and then a counter byte, below the field's top bit.
struct ElGamalLayout {
  static constexpr std::size_t pairs_start = 26;

  explicit ElGamalLayout(const Curve& curve)
      : point_size(1 + curve.field_size()), field_bits(curve.parameters().field_bits()) {}

  std::size_t block_size() const { return (field_bits - 1) / 8 - 1; }
  /// Where the block starts among the bytes of x.
  std::size_t block_place() const { return point_size - 2 - block_size(); }
  std::size_t pair_size() const { return 2 * point_size; }

  std::size_t point_size;
  std::size_t field_bits;
};

}  // namespace parcurve
