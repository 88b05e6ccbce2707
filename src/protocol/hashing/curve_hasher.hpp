#pragma once

#include "engine/pipeline/pipeline.hpp"
#include "protocol/hashing/expander.hpp"

namespace parcurve::detail {

/// For hashing to scalars: throws std::invalid_argument if the tag names a suite of the curve with another
/// hash.
void require_own_expander(const Curve& curve, ByteView domain);

/// One suite of RFC 9380 with one domain separation tag. The curve must outlive it.
class CurveHasher {
 public:
  /// Throws std::invalid_argument if the curve has none.
  static const UniformMap& map_of(const Curve& curve);

  CurveHasher(const Curve& curve, ByteView domain);

  /// For a job that reads no points: gives the chunk the points of its requests' messages, times its scalars
  /// if it has any.
  void hash(Chunk& chunk, const BytesAt& message) const;

 private:
  const UniformMap& map_;

  Expander expand_;
};

}  // namespace parcurve::detail
