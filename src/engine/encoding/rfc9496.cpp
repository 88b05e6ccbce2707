// RFC 9496's ristretto255. An element is a point of edwards25519, give or take a point of order 2 or 4.
#include "engine/encoding/codec.hpp"
#include "engine/encoding/maps25519.hpp"
#include "parcurve/support/choice.hpp"

namespace parcurve::detail {
namespace {

/// Before `complete` and after `prepare`, the place of x holds the RFC's s.
class RistrettoCodec final : public Codec {
 public:
  explicit RistrettoCodec(const CurveParameters& curve) : Codec(curve) {
    scalar_order = ByteOrder::little;
    full_curve = "edwards25519";
    // The RFC's map from 64 bytes takes two numbers of 255 bits.
    own_map = {"R255MAP", 64, maps25519::map_to_ristretto, 1, ByteOrder::little, 0x7f};
  }

  /// Encoding the generator would build an engine in every program.
  Bytes encode_generator(PointBlock& /*generator*/) const override {
    return from_hex("e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76");
  }

  std::string_view explain(Status status, std::size_t /*point_size*/) const override {
    const bool undecodable = status == Status::not_on_curve || status == Status::coordinate_out_of_range;
    return undecodable ? "the point is not the encoding of a ristretto255 element" : describe(status);
  }

  /// The points of order 2 and 4 are those with a zero coordinate.
  std::uint32_t is_identity(const PointBlock& block, std::size_t i) const override {
    return 1 ^ (nonzero_bit(block.tags[i]) & any_bit(block.x(i)) & any_bit(block.y(i)));
  }

  Bytes are_equal(const Engine& engine, PointBlock& p, PointBlock& q) const override {
    engine.subtract(p, q);
    Bytes same(p.size);
    for (std::size_t i = 0; i < p.size; ++i) same[i] = is_identity(p, i);
    return same;
  }

  /// The elements are the curve's even points, whose fourth multiples lie in the generator's subgroup.
  void require_elements(const Engine& engine, PointBlock& block) const override {
    engine.finish_subtotals(block);
    engine.twice(block);
    engine.twice(block);
    engine.require_subgroup(block);
  }

  /// The group has prime order, so it holds every element.
  void require_subgroup(const Engine& /*engine*/, PointBlock& /*block*/) const override {}

  std::size_t encoded_size(PointFormat /*format*/) const override { return field_size; }

  Status read_scalar(ByteView bytes, Scalar& scalar) const override {
    const bool fits = bytes.size() == scalar_size;
    scalar = Scalar(fits ? Bytes(bytes.rbegin(), bytes.rend()) : Bytes(scalar_size));
    return fits ? Status::ok : Status::malformed_scalar;
  }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.size() != field_size) return block.fail(i, Status::malformed_point);
    std::array<std::uint8_t, 32> s{};
    std::ranges::reverse_copy(encoded, s.begin());
    block.tags[i] = tag_uncompressed;
    if (!read_coordinate(s, block.x(i))) block.fail(i, Status::coordinate_out_of_range);
    if (encoded[0] % 2 != 0) block.fail(i, Status::not_on_curve);
  }

  void complete(const Engine& engine, PointBlock& block) const override {
    const auto decode = [](const ColumnPoints& given, const Flags& /*signs*/) {
      return maps25519::decode_ristretto(given.x);
    };
    engine.convert({.name = "decode_ristretto", .reads_x = true, .reads_y = false, .formula = decode}, block);
    engine.validate(block);
  }

  void prepare(const Engine& engine, PointBlock& block, PointFormat /*format*/) const override {
    const auto encode = [](const ColumnPoints& given, const Flags& /*signs*/) {
      return FlaggedPoints{{maps25519::encode_ristretto(given), {}}};
    };
    engine.convert({.name = "encode_ristretto", .reads_x = true, .reads_y = true, .formula = encode}, block);
  }

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat /*format*/,
                      std::uint8_t* out) const override {
    const Word finite = opaque(Word{0} - nonzero_bit(block.tags[i]));
    for (Word& word : block.x(i)) word &= finite;
    write_little_endian(block.x(i), out);
    return static_cast<std::uint32_t>(field_size);
  }
};

}  // namespace

std::unique_ptr<const Codec> make_rfc9496_codec(const CurveParameters& curve, PointFormat format) {
  return format == PointFormat::rfc8032 ? nullptr : std::make_unique<RistrettoCodec>(curve);
}

}  // namespace parcurve::detail
