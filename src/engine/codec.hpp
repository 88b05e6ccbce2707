#pragma once

#include <memory>

#include "engine/point_block.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve::detail {

/// The byte layout of a curve's scalars and points. It checks lengths and ranges; an engine checks the curve.
class Codec {
 public:
  /// SEC 1 (section 2.3), or RFC 7748 for its two functions.
  static std::unique_ptr<const Codec> of(const CurveParameters& curve);
  virtual ~Codec() = default;

  virtual std::size_t encoded_size(PointFormat format) const = 0;
  /// Always sets the scalar. Whether it is valid is public.
  virtual Status read_scalar(ByteView bytes, Scalar& scalar) const = 0;
  virtual void read(ByteView encoded, PointBlock& block, std::size_t i) const = 0;
  /// Fills encoded_size() bytes and gives how many count. No branch depends on the point. The compressed
  /// format needs a block whose tags hold the sign.
  virtual std::uint32_t write(PointBlock& block, std::size_t i, PointFormat format,
                              std::uint8_t* out) const = 0;

  std::size_t field_size;
  std::size_t scalar_size;
  std::size_t words;

 protected:
  explicit Codec(const CurveParameters& curve)
      : field_size(divide_up(curve.field_bits(), 8)),
        scalar_size(curve.rfc7748 ? field_size : divide_up(bit_length(curve.order), 8)),
        words(divide_up(field_size, 8)) {}
};

}  // namespace parcurve::detail
