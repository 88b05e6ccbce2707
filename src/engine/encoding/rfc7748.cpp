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
      : Codec(curve), p_(curve.modulus), bits_(curve.field_bits()), cofactor_(curve.cofactor.get_ui()) {
    scalar_size = field_size;
    scalar_order = ByteOrder::little;
    full_curve = "curve" + curve.name.substr(1);
  }

  bool has_addition() const override { return false; }

  /// A point of small order gives a product of all zeros, which would be a secret that anyone knows.
  void check_products(PointBlock& block) const override {
    for (std::size_t i = 0; i < block.size; ++i) {
      // The point decides this, and not the scalar, which is clamped.
      if (declassified(any_bit(block.x(i))) == 0) block.fail(i, Status::not_in_subgroup);
    }
  }

  std::size_t encoded_size(PointFormat /*format*/) const override { return field_size; }

  Status read_scalar(ByteView bytes, Scalar& scalar) const override {
    if (bytes.size() != field_size) return Status::malformed_scalar;
    Bytes clamped(bytes.rbegin(), bytes.rend());
    clamped.back() &= ~(cofactor_ - 1);
    clamped.front() |= 1U << ((bits_ - 1) % 8);
    scalar = Scalar(clamped).slice(0, bits_);
    return Status::ok;
  }

  void read(ByteView encoded, PointBlock& block, std::size_t i) const override {
    if (encoded.size() != field_size) return block.fail(i, Status::malformed_point);
    mpz_class x;
    mpz_import(x.get_mpz_t(), field_size, -1, 1, 0, 0, encoded.data());
    mpz_fdiv_r_2exp(x.get_mpz_t(), x.get_mpz_t(), bits_);
    std::copy_n(words_of(x % p_, words).begin(), words, block.x(i).begin());
    block.tags[i] = tag_uncompressed;
  }
  void complete(const Engine& /*engine*/, PointBlock& /*block*/) const override {}

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat /*format*/,
                      std::uint8_t* out) const override {
    write_little_endian(block.x(i), out);
    return static_cast<std::uint32_t>(field_size);
  }

 private:
  mpz_class p_;
  std::size_t bits_;
  std::size_t cofactor_;
};

}  // namespace

std::unique_ptr<const Codec> make_rfc7748_codec(const CurveParameters& curve, PointFormat format) {
  return format == PointFormat::rfc8032 ? nullptr : std::make_unique<Rfc7748Codec>(curve);
}

}  // namespace parcurve::detail
