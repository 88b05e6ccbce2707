#include "engine/codec.hpp"

#include "parcurve/support/choice.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace {

class Sec1Codec final : public Codec {
 public:
  explicit Sec1Codec(const CurveParameters& curve)
      : Codec(curve), largest_(words_of(curve.field_order() - 1, words)) {}

  std::size_t encoded_size(PointFormat format) const override {
    if (format == PointFormat::x) return field_size;
    return 1 + (format == PointFormat::compressed ? 1 : 2) * field_size;
  }

  Status read_scalar(ByteView bytes, Scalar& scalar) const override {
    const std::size_t excess = bytes.size() - std::min(bytes.size(), scalar_size);
    std::uint8_t leading = 0;
    for (const std::uint8_t byte : bytes.first(excess)) leading |= byte;
    scalar = Scalar(bytes.subspan(excess), 8 * scalar_size);
    return declassified(nonzero_bit(leading)) == 0 ? Status::ok : Status::scalar_too_large;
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
      std::fill_n(block.x(i).begin(), words, 0);
      std::fill_n(block.y(i).begin(), words, 0);
      block.fail(i, Status::coordinate_out_of_range);
    }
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

 private:
  bool read_coordinate(ByteView bytes, std::span<Word> value) const {
    read_big_endian(bytes, value);
    return !std::lexicographical_compare(largest_.rbegin(), largest_.rend(), value.rbegin(), value.rend());
  }

  std::vector<Word> largest_;
};

/// Little-endian strings of the field's size, in every format.
class Rfc7748Codec final : public Codec {
 public:
  explicit Rfc7748Codec(const CurveParameters& curve)
      : Codec(curve), p_(curve.modulus), bits_(curve.field_bits()), cofactor_(curve.cofactor.get_ui()) {}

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

  std::uint32_t write(PointBlock& block, std::size_t i, PointFormat /*format*/,
                      std::uint8_t* out) const override {
    write_big_endian(block.x(i), {out, field_size});
    std::reverse(out, out + field_size);
    return static_cast<std::uint32_t>(field_size);
  }

 private:
  mpz_class p_;
  std::size_t bits_;
  std::size_t cofactor_;
};

}  // namespace

std::unique_ptr<const Codec> Codec::of(const CurveParameters& curve) {
  if (curve.rfc7748) return std::make_unique<Rfc7748Codec>(curve);
  return std::make_unique<Sec1Codec>(curve);
}

}  // namespace parcurve::detail
