#pragma once

#include "engine/column/column.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

/// A secret 1 or 0, for big-endian numbers of one size.
std::uint32_t is_below(ByteView number, ByteView bound);

/// Constant-time arithmetic on scalars, modulo the generator's order. Any number of threads may use it at
/// once.
class OrderField {
 public:
  /// Throws std::invalid_argument unless the order is an odd prime, as every protocol needs.
  explicit OrderField(const Curve& curve, Backend backend = Backend::automatic);

  std::size_t size() const { return order_.size(); }
  const mpz_class& modulus() const { return columns_->modulus; }
  const ColumnField& columns() const { return *columns_; }
  /// The most stack that its arithmetic takes.
  std::size_t stack_bytes() const;

  /// Big-endian numbers of size() bytes, back to back.
  Column read(ByteView scalars) const {
    return columns_->read(scalars.size() / size(), records_of(scalars, size()));
  }
  Bytes write(const Column& scalars) const;
  /// As an engine takes them.
  std::vector<Scalar> scalars(const Column& column) const;

  /// Whether a big-endian number of size() bytes is from 1 to the order less one. Only the verdict is
  /// revealed.
  bool in_range(ByteView bytes) const;
  /// The leading bits of a string, as many as the order has, in size() bytes (RFC 6979's bits2int).
  Bytes leading_bits(ByteView bytes) const;
  /// `count` uniform scalars in range, back to back, in the curve's byte order.
  Bytes random_scalars(std::size_t count) const;

 private:
  /// It has one lane: turning bytes into lanes would cost more than the one product between.
  std::shared_ptr<const ColumnField> columns_;
  Bytes order_;
  ByteOrder byte_order_;
};

}  // namespace parcurve::detail
