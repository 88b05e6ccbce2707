#pragma once

#include <vector>

#include "parcurve/scalar/scalar.hpp"

/// Pippenger's bucket method, for public points and scalars. This half plans the additions, and knows nothing
/// of the field; a pool does them, many at a time.
namespace parcurve::detail {

/// Twice a record's number, plus one for its opposite.
using PointRef = std::uint32_t;

struct Addition {
  PointRef a;
  PointRef b;
  /// The record to write, which may be a's.
  std::uint32_t sum;
};

/// Numbered affine points, which start as a block's, and a total, which starts as infinity.
class PointPool {
 public:
  virtual ~PointPool() = default;

  /// Before any addition: the most records that there will be.
  virtual void reserve(std::size_t records) = 0;
  /// The terms are finite, and no addition writes another's.
  virtual void add(std::span<const Addition> additions) = 0;
  virtual void double_total() = 0;
  virtual void add_to_total(PointRef point) = 0;

  /// For each record.
  std::vector<std::uint8_t> infinite;
};

/// Makes the pool's total the sum of its points' products.
void sum_by_buckets_vartime(PointPool& pool, const Scalars& scalars);

}  // namespace parcurve::detail
