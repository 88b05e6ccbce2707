#pragma once

#include "parcurve/curve.hpp"
#include "parcurve/field/fixed_field.hpp"

namespace parcurve::detail {

/// Constant-time arithmetic on scalars, modulo the generator's order.
class OrderField : public FixedField<8192> {
 public:
  /// Throws std::invalid_argument unless the order is an odd prime, as every protocol needs.
  explicit OrderField(const Curve& curve, Backend backend = Backend::automatic);

  std::size_t size() const { return size_; }
  /// Big-endian, of at most size() bytes.
  Element from_bytes(ByteView bytes) const;
  Bytes to_bytes(const Element& a) const;

  /// Whether a big-endian number of size() bytes is from 1 to the order less one. Only the verdict is
  /// revealed.
  bool in_range(ByteView bytes) const;
  /// The leading bits of a string, as many as the order has, in size() bytes (RFC 6979's bits2int).
  Bytes leading_bits(ByteView bytes) const;
  /// `count` uniform scalars in range, back to back.
  Bytes random_scalars(std::size_t count) const;

 private:
  std::size_t size_;
  Bytes order_;
};

}  // namespace parcurve::detail
