// RFC 7748's strings, for x25519 and x448. A point is its x alone, and a scalar is clamped, so neither can be
// added.
#include "engine/encoding/codec.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace {

class Rfc7748Codec final : public Codec {
 public:
  explicit Rfc7748Codec(const CurveParameters& curve)
      : Codec(curve),
        p_(words_of(curve.modulus, words)),
        bits_(curve.field_bits()),
        cofactor_(curve.cofactor.get_ui()) {
    scalar_size = field_size;
    scalar_order = ByteOrder::little;
    full_curve = "curve" + curve.name.substr(1);
  }

  bool has_addition() const override { return false; }

  /// A point of small order gives a product of all zeros, which would be a secret that anyone knows.
  void check_products(PointBlock& block) const override {
    for (std::size_t i = 0; i < block.size; ++i) {
      // The point decides this. The scalar is clamped, so only x448's four times the order could.
      if (declassified(any_bit(block.x(i))) == 0) block.fail(i, Status::not_in_subgroup);
    }
  }

  std::size_t encoded_size(PointFormat /*format*/) const override { return field_size; }

  Status read_scalar(ByteView bytes, Scalar& scalar) const override {
    if (bytes.size() != field_size) return Status::malformed_scalar;
    std::array<Word, 7> room;
    const std::span clamped = std::span(room).first(words);
    read_little_endian(bytes, clamped);
    clamped.front() &= ~Word{cofactor_ - 1};
    clamped.back() = (clamped.back() & ~Word{0} >> (64 * words - bits_)) | Word{1} << (bits_ - 1) % 64;
    scalar = ScalarAccess::from_words(clamped, bits_);
    return Status::ok;
  }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.size() != field_size) return block.fail(i, Status::malformed_point);
    const std::span<Word> x = block.x(i);
    read_little_endian(encoded, x);
    x.back() &= ~Word{0} >> (64 * words - bits_);
    if (is_in_range(x) == 0) mpn_sub_n(x.data(), x.data(), p_.data(), static_cast<mp_size_t>(words));
    block.tags[i] = tag_uncompressed;
  }
  void complete(const Engine& /*engine*/, PointBlock& /*block*/) const override {}

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat /*format*/,
                      std::uint8_t* out) const override {
    write_little_endian(block.x(i), out);
    return static_cast<std::uint32_t>(field_size);
  }

 private:
  std::vector<Word> p_;
  std::size_t bits_;
  std::size_t cofactor_;
};

}  // namespace

std::unique_ptr<const Codec> make_rfc7748_codec(const CurveParameters& curve, PointFormat format) {
  return format == PointFormat::rfc8032 ? nullptr : std::make_unique<Rfc7748Codec>(curve);
}

}  // namespace parcurve::detail
