#pragma once

#include "engine/column/column.hpp"
#include "engine/point_block.hpp"

/// Arithmetic on columns that an engine is handed whole, so that a device can make one kernel of it. Such a
/// formula never looks at a column's values or at a flag's bits, and is the same on every call.
namespace parcurve::detail {

/// A chunk's points as two columns, in users' coordinates.
struct ColumnPoints {
  Column x;
  Column y;
};

/// The coordinates of a flagged point may be anything. Flags that are left empty are set for no point.
struct FlaggedPoints {
  ColumnPoints point;
  Flags flags{};
};

/// The arithmetic of an encoding, from the numbers in a block to others.
struct Conversion {
  /// It differs between the conversions of one curve.
  std::string_view name;
  bool reads_x;
  bool reads_y;
  /// `signs` are the lowest bits of the tags. A coordinate that is left empty stays as it was. The flagged
  /// points fail as not on the curve, and which they are is public.
  std::function<FlaggedPoints(const ColumnPoints& given, const Flags& signs)> formula;

  void apply(const ColumnField& f, PointBlock& block) const;
};

/// A map from uniform bytes to points, as hashing to a curve needs. A point is the sum of the images of two
/// numbers, times `cofactor`.
struct UniformMap {
  /// As it is in the name of a suite of RFC 9380.
  std::string name;
  /// The bytes that one point takes: those of both numbers.
  std::size_t size;
  /// It flags the images that are infinite.
  std::function<FlaggedPoints(const Column&)> image;
  mpz_class cofactor = 1;
  ByteOrder order = ByteOrder::big;
  /// The bits that count in each number's last byte.
  std::uint8_t last_byte_mask = 0xff;

  /// A request's first or second number.
  ByteView number(ByteView uniform, std::size_t request, std::size_t which) const {
    return uniform.subspan(request * size + which * size / 2, size / 2);
  }
  /// The images of every request's first or second number.
  PointBlock images(const ColumnField& f, ByteView uniform, std::size_t which) const;
};

}  // namespace parcurve::detail
