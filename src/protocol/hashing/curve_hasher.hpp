#pragma once

#include "engine/pipeline.hpp"
#include "engine/swu.hpp"
#include "parcurve/protocol/hash.hpp"

namespace parcurve::detail {

/// One suite of RFC 9380 with one domain separation tag.
class CurveHasher {
 public:
  CurveHasher(const Curve& curve, ByteView domain);

  static std::string suite(const Curve& curve);

  /// For a job that reads no points: gives the chunk the points of its requests' messages.
  void hash(Chunk& chunk, const BytesAt& message) const;

 private:
  Hash hash_;
  /// The tag and its length, as every hash input ends.
  Bytes domain_;
  SwuParameters map_;
};

}  // namespace parcurve::detail
