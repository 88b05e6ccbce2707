// RFC 8032's encoding of a point on an Edwards curve: y, little-endian, with the sign of x in the top bit.
#include "engine/encoding/codec.hpp"
#include "parcurve/support/choice.hpp"

namespace parcurve::detail {
namespace {

class Rfc8032Codec final : public Codec {
 public:
  explicit Rfc8032Codec(const CurveParameters& curve)
      : Codec(curve),
        size_(curve.field_bits() / 8 + 1),
        a_(curve.a),
        d_(curve.b),
        scale_squared_(curve.edwards_scale * curve.edwards_scale),
        neutral_y_(words_of(curve.edwards_scale, words)) {}

  std::size_t encoded_size(PointFormat /*format*/) const override { return size_; }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.size() != size_) return block.fail(i, Status::malformed_point);
    block.tags[i] = tag_even | encoded.back() >> 7;
    const std::span<Word> y = block.y(i);
    read_little_endian(encoded.first(field_size), y);
    // The sign is in y's last byte if there is room, and otherwise in a byte of its own.
    if (size_ == field_size) y.back() &= ~(Word{1} << (8 * size_ - 1) % 64);
    if ((size_ == field_size || (encoded.back() & 0x7f) == 0) && is_in_range(y) != 0) return;
    std::ranges::fill(y, 0);
    block.fail(i, Status::coordinate_out_of_range);
  }

  /// With the scale c, x^2 = c^2 (y^2 - c^2) / (d y^2 - a c^2). The engine refuses a root that is none.
  void complete(const Engine& engine, PointBlock& block) const override {
    const auto find_x = [this](const ColumnPoints& given, const Flags& signs) {
      const ColumnField& f = *given.y.field;
      const Column y_squared = square(given.y);
      const Column c_squared = f.constant(scale_squared_);
      const Column root = f.root_of_ratio(c_squared * (y_squared - c_squared),
                                          f.constant(d_) * y_squared - f.constant(a_ * scale_squared_));
      return FlaggedPoints{{negated_if(is_odd(root) ^ signs, root), {}}};
    };
    engine.convert({.name = "decode_rfc8032", .reads_x = false, .reads_y = true, .formula = find_x}, block);
    for (std::size_t i = 0; i < block.size; ++i) {
      if (block.tags[i] == tag_infinity) continue;
      // Zero has only the sign 0.
      const bool has_its_sign = ((block.x(i)[0] ^ block.tags[i]) & 1) == 0;
      block.tags[i] = tag_uncompressed;
      if (!has_its_sign) block.fail(i, Status::not_on_curve);
    }
    engine.validate(block);
  }

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat /*format*/,
                      std::uint8_t* out) const override {
    const Word finite = opaque(Word{0} - nonzero_bit(block.tags[i]));
    const std::span<Word> y = block.y(i);
    for (std::size_t j = 0; j < words; ++j) y[j] = (y[j] & finite) | (neutral_y_[j] & ~finite);
    out[size_ - 1] = 0;
    write_little_endian(y, out);
    out[size_ - 1] |= (block.x(i)[0] & finite & 1) << 7;
    return static_cast<std::uint32_t>(size_);
  }

 private:
  std::size_t size_;
  mpz_class a_, d_, scale_squared_;
  std::vector<Word> neutral_y_;
};

}  // namespace

std::unique_ptr<const Codec> make_rfc8032_codec(const CurveParameters& curve) {
  return std::make_unique<Rfc8032Codec>(curve);
}

}  // namespace parcurve::detail
