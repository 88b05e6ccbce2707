#pragma once

#include "engine/engine.hpp"

namespace parcurve::detail {

/// How a curve's scalars and points are written, and what follows from that. A codec checks lengths and
/// ranges, and has an engine check the curve. Each is one file in this folder, and one line in `of`.
class Codec {
 public:
  /// The codec that the curve names, or null if that lacks the format. One codec reads both SEC 1 formats.
  static std::unique_ptr<const Codec> of(const CurveParameters& curve,
                                         PointFormat format = PointFormat::compressed);
  virtual ~Codec() = default;

  /// Whether points can be added, and scalars are numbers with arithmetic.
  virtual bool has_addition() const { return true; }
  /// Whether users see a point's x and y. If not, points and scalars are strings of one fixed length.
  bool has_coordinates() const { return full_curve.empty(); }
  bool takes_scalar_of(std::size_t size) const { return has_coordinates() ? size != 0 : size == scalar_size; }

  virtual std::size_t encoded_size(PointFormat format) const = 0;
  virtual Bytes encode_generator(PointBlock& generator) const;
  /// Why a point of this size failed.
  virtual std::string_view explain(Status status, std::size_t /*point_size*/) const {
    return describe(status);
  }

  /// Always sets the scalar, which is big-endian unless this is overridden. Whether it is valid is public.
  virtual Status read_scalar(ByteView bytes, Scalar& scalar) const;
  virtual void read(ByteView encoded, PointBlock& block, std::size_t i) const = 0;
  /// After reading: finds the coordinates that the encoding left out, and validates.
  virtual void complete(const Engine& engine, PointBlock& block) const = 0;

  /// Before writing: turns the block into what `write` needs, such as signs in the tags.
  virtual void prepare(const Engine& /*engine*/, PointBlock& /*block*/, PointFormat /*format*/) const {}
  /// Fills encoded_size() bytes and gives how many count. No branch depends on the point.
  virtual std::uint32_t write(PointBlock& block, std::size_t i, PointFormat format,
                              std::uint8_t* out) const = 0;

  /// These two give secret bits, 1 or 0. One encoding may stand for several points, so only the codec knows.
  virtual std::uint32_t is_identity(const PointBlock& block, std::size_t i) const;
  virtual Bytes are_equal(const Engine& engine, PointBlock& p, PointBlock& q) const;

  /// Whether a secret coordinate is an element of the field: a secret bit.
  std::uint32_t is_in_range(std::span<const Word> value) const;
  /// Fails, and may spoil, the subtotals that no encoding stands for.
  virtual void require_elements(const Engine& /*engine*/, PointBlock& /*block*/) const {}

  /// These two fail the points that a protocol must refuse: before it multiplies, and after.
  virtual void require_subgroup(const Engine& engine, PointBlock& block) const {
    engine.require_subgroup(block);
  }
  virtual void check_products(PointBlock& /*block*/) const {}

  std::size_t field_size;
  std::size_t scalar_size;
  std::size_t words;
  ByteOrder scalar_order = ByteOrder::big;
  /// If the encoding hides the coordinates: the name of the same curve with them.
  std::string full_curve;
  /// If the encoding's standard has a map of its own.
  std::optional<UniformMap> own_map;

 protected:
  explicit Codec(const CurveParameters& curve)
      : field_size(divide_up(curve.field_bits(), 8)),
        scalar_size(divide_up(bit_length(curve.order), 8)),
        words(divide_up(field_size, 8)),
        largest_(words_of(curve.field_order() - 1, words)) {}

  /// Reads a public, big-endian coordinate. If that is out of range, it leaves zero and gives false.
  bool read_coordinate(ByteView bytes, std::span<Word> value) const;
  void write_little_endian(std::span<const Word> value, std::uint8_t* out) const;
  static std::uint32_t any_bit(std::span<const Word> value);

 private:
  std::vector<Word> largest_;
};

/// Whether the curve's engines work on x alone.
inline bool is_x_only(const CurveParameters& curve) { return !Codec::of(curve)->has_addition(); }

std::unique_ptr<const Codec> make_sec1_codec(const CurveParameters& curve, PointFormat format);
std::unique_ptr<const Codec> make_rfc7748_codec(const CurveParameters& curve, PointFormat format);
std::unique_ptr<const Codec> make_rfc9496_codec(const CurveParameters& curve, PointFormat format);
std::unique_ptr<const Codec> make_rfc8032_codec(const CurveParameters& curve);

}  // namespace parcurve::detail
