// SEC 1's encodings (section 2.3): big-endian numbers, with a first byte that says which coordinates follow.
#include "engine/encoding/codec.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace {

/// Fails the hybrid points whose sign is not that of their y, and makes the others uncompressed.
void check_hybrids(const Engine& engine, PointBlock& block) {
  if (std::ranges::none_of(block.tags, is_hybrid)) return;
  PointBlock signs = block;
  engine.find_signs(signs);
  for (std::size_t i = 0; i < block.size; ++i) {
    if (!is_hybrid(block.tags[i])) continue;
    const bool agrees = block.tags[i] == (signs.tags[i] | tag_uncompressed);
    block.tags[i] = tag_uncompressed;
    if (!agrees) block.fail(i, Status::malformed_point);
  }
}

class Sec1Codec : public Codec {
 public:
  explicit Sec1Codec(const CurveParameters& curve) : Codec(curve) {}

  /// Says what to change, for the shapes that other tools write.
  std::string_view explain(Status status, std::size_t point_size) const override {
    if (status != Status::malformed_point) return describe(status);
    if (point_size == 2 * field_size)
      return "the point is malformed: it has the length of x and y with no prefix; put 04 before them";
    if (point_size == field_size)
      return "the point is malformed: it has the length of x with no prefix; if it is a big-endian x alone, "
             "put 02 before it, or 03 for the other y";
    if (point_size == 1 + 2 * field_size)
      return "the point is malformed: its prefix must be 04, or whichever of 06 and 07 fits its y";
    return describe(status);
  }

  std::size_t encoded_size(PointFormat format) const override {
    if (format == PointFormat::x) return field_size;
    return 1 + (format == PointFormat::compressed ? 1 : 2) * field_size;
  }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.empty()) return block.fail(i, Status::malformed_point);
    const std::uint8_t tag = block.tags[i] = encoded[0];
    if (tag == tag_infinity && encoded.size() == 1) return;

    const bool compressed = tag == tag_even || tag == tag_odd;
    const std::size_t expected =
        encoded_size(compressed ? PointFormat::compressed : PointFormat::uncompressed);
    if ((!compressed && tag != tag_uncompressed && !is_hybrid(tag)) || encoded.size() != expected) {
      return block.fail(i, Status::malformed_point);
    }
    if (!read_coordinate(encoded.subspan(1, field_size), block.x(i)) ||
        !read_coordinate(encoded.subspan(1 + field_size), block.y(i))) {
      block.fail(i, Status::coordinate_out_of_range);
    }
  }

  void complete(const Engine& engine, PointBlock& block) const override {
    engine.validate(block);
    check_hybrids(engine, block);
  }

  void prepare(const Engine& engine, PointBlock& block, PointFormat format) const override {
    if (format == PointFormat::compressed) engine.find_signs(block);
  }

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat format,
                      std::uint8_t* out) const override {
    const std::size_t size = encoded_size(format);
    std::uint8_t* next = out;
    if (format != PointFormat::x)
      *next++ = format == PointFormat::compressed ? block.tags[i] : +tag_uncompressed;
    write_big_endian(block.x(i), {next, field_size});
    if (format == PointFormat::uncompressed) write_big_endian(block.y(i), {next + field_size, field_size});

    const std::uint32_t finite = opaque(0 - nonzero_bit(block.tags[i]));
    for (std::size_t j = 0; j < size; ++j) out[j] &= finite;
    return 1 + (static_cast<std::uint32_t>(size - 1) & finite);
  }
};

/// Reads a bare x as the point whose sign is 0, as BIP-340 does. Infinity has none.
class XOnlyCodec final : public Sec1Codec {
 public:
  using Sec1Codec::Sec1Codec;

  std::string_view explain(Status status, std::size_t /*point_size*/) const override {
    return describe(status);
  }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.size() != field_size) return block.fail(i, Status::malformed_point);
    block.tags[i] = tag_even;
    if (!read_coordinate(encoded, block.x(i))) block.fail(i, Status::coordinate_out_of_range);
  }

  /// Written as zeros, infinity would be read back as a point whose x is zero.
  void prepare(const Engine& /*engine*/, PointBlock& block, PointFormat /*format*/) const override {
    for (std::size_t i = 0; i < block.size; ++i) {
      if (declassified(nonzero_bit(block.tags[i])) == 0) block.fail(i, Status::point_at_infinity);
    }
  }
};

}  // namespace

std::unique_ptr<const Codec> make_sec1_codec(const CurveParameters& curve, PointFormat format) {
  if (format == PointFormat::rfc8032) return curve.form == "edwards" ? make_rfc8032_codec(curve) : nullptr;
  return format == PointFormat::x ? std::make_unique<XOnlyCodec>(curve) : std::make_unique<Sec1Codec>(curve);
}

}  // namespace parcurve::detail
