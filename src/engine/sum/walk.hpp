#pragma once

#include "engine/multiply/endomorphism.hpp"
#include "engine/point_block.hpp"

namespace parcurve::detail {

/// A running sum for each request of a block, to which entries of tables are added by *public* digits. The
/// sums are affine, and share an inversion at each step. public_sums.cpp plans the steps.
///
/// No step checks for equal or opposite terms. Instead the sums start at a secret random point, the blind, so
/// that whatever the input is, they meet such a term with a chance of one in the order.
class Walk {
 public:
  /// Each span has a place for every request, up to PointBlock::padded().
  struct Entries {
    /// The generator's table is number 0, and those of add_table follow.
    std::size_t table;
    /// Twice an entry's index, plus one if the entry is to be subtracted.
    std::span<const std::uint8_t> digits;
    /// The generator's indexes do not fit those, so they are here, and are zero there.
    std::span<const std::uint16_t> wide_indexes{};
  };

  virtual ~Walk() = default;

  /// Null if the curve has none.
  virtual const Endomorphism* endomorphism() const = 0;
  /// Makes the next table: for each request P, 3 P, 5 P and so on, up to 128 entries. With an endomorphism, a
  /// table of their images follows. No P may be of small order, or infinity.
  virtual void add_table(PointBlock& points, std::size_t entries) = 0;

  virtual void twice() = 0;
  virtual void add(const Entries& entries) = 0;
  /// The same, for only the requests whose byte is 1.
  virtual void add_where(std::span<const std::uint8_t> wanted, const Entries& entries) = 0;
  /// `twice` and then `add`, in fewer products.
  virtual void twice_plus(const Entries& entries) = 0;
  /// Takes the blind out, and stores the sums.
  virtual void finish(PointBlock& sums) = 0;
};

}  // namespace parcurve::detail
