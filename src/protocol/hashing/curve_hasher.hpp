#pragma once

#include "engine/pipeline/pipeline.hpp"
#include "protocol/hashing/expander.hpp"

namespace parcurve::detail {

/// One suite of RFC 9380 with one domain separation tag. The curve must outlive it.
class CurveHasher {
 public:
  /// A suite's last step but one.
  struct Map {
    /// As it is in the suite's name.
    std::string name;
    std::function<PointBlock(const Column& elements, std::size_t count)> to_points;
  };
  /// Throws std::invalid_argument if the curve has none.
  static const Map& map_of(const Curve& curve);

  CurveHasher(const Curve& curve, ByteView domain);

  /// For a job that reads no points: gives the chunk the points of its requests' messages.
  void hash(Chunk& chunk, const BytesAt& message) const;
  /// The steps after hashing, on the uniform bytes of all the chunk's requests.
  static void map_uniform(const Map& map, Chunk& chunk, Bytes uniform);

 private:
  const Map& map_;
  SuiteHash suite_;
  Expander expand_;
};

}  // namespace parcurve::detail
