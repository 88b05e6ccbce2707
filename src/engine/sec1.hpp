#pragma once

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail {

/// The byte layout of points (SEC 1, section 2.3). It checks lengths and ranges; an engine checks the curve.
class Sec1Codec {
 public:
  explicit Sec1Codec(const CurveParameters& curve);

  std::size_t field_size() const { return field_size_; }
  std::size_t words() const { return largest_.size(); }
  std::size_t encoded_size(PointFormat format) const;

  void read(ByteView encoded, PointBlock& block, std::size_t i) const;
  /// Fills encoded_size() bytes and gives how many count. No branch depends on the point. The compressed
  /// format needs a block whose tags hold the sign.
  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat format, std::uint8_t* out) const;

 private:
  bool read_coordinate(ByteView bytes, std::span<Word> value) const;

  std::size_t field_size_;
  std::vector<Word> largest_;
};

}  // namespace parcurve::detail
