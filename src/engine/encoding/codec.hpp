#pragma once

#include <memory>

#include "engine/engine.hpp"

namespace parcurve::detail {

/// The byte layout of a curve's scalars and points. It checks lengths and ranges; an engine checks the curve.
class Codec {
 public:
  /// SEC 1 (section 2.3), or the strings of RFC 7748 or RFC 9496. Null if the curve lacks the format. The two
  /// SEC 1 formats have one codec, which reads both.
  static std::unique_ptr<const Codec> of(const CurveParameters& curve,
                                         PointFormat format = PointFormat::compressed);
  virtual ~Codec() = default;

  virtual std::size_t encoded_size(PointFormat format) const = 0;
  /// Always sets the scalar. Whether it is valid is public.
  virtual Status read_scalar(ByteView bytes, Scalar& scalar) const = 0;

  virtual void read(ByteView encoded, PointBlock& block, std::size_t i) const = 0;
  /// After reading: finds the coordinates that the encoding left out, and validates.
  virtual void complete(const Engine& engine, PointBlock& block) const = 0;

  /// Before writing: turns the block into what `write` needs, such as signs in the tags.
  virtual void prepare(const Engine& /*engine*/, PointBlock& /*block*/, PointFormat /*format*/) const {}
  /// Fills encoded_size() bytes and gives how many count. No branch depends on the point.
  virtual std::uint32_t write(PointBlock& block, std::size_t i, PointFormat format,
                              std::uint8_t* out) const = 0;

  std::size_t field_size;
  std::size_t scalar_size;
  std::size_t words;
  ByteOrder scalar_order;

 protected:
  explicit Codec(const CurveParameters& curve)
      : field_size(divide_up(curve.field_bits(), 8)),
        scalar_size(curve.rfc7748 ? field_size : divide_up(bit_length(curve.order), 8)),
        words(divide_up(field_size, 8)),
        scalar_order(curve.rfc7748 || curve.rfc9496 ? ByteOrder::little : ByteOrder::big),
        largest_(words_of(curve.field_order() - 1, words)) {}

  /// Big-endian and public. False, leaving zero, if it is out of range.
  bool read_coordinate(ByteView bytes, std::span<Word> value) const;
  void write_little_endian(std::span<const Word> value, std::uint8_t* out) const;
  Status read_big_endian_scalar(ByteView bytes, Scalar& scalar) const;

 private:
  std::vector<Word> largest_;
};

/// In edwards_codecs.cpp.
std::unique_ptr<const Codec> make_rfc8032_codec(const CurveParameters& curve);
std::unique_ptr<const Codec> make_ristretto_codec(const CurveParameters& curve);

}  // namespace parcurve::detail
