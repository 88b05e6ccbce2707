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

  std::size_t encoded_size(PointFormat format) const override {
    if (format == PointFormat::x) return field_size;
    return 1 + (format == PointFormat::compressed ? 1 : 2) * field_size;
  }

  Status read_scalar(ByteView bytes, Scalar& scalar) const override {
    return read_big_endian_scalar(bytes, scalar);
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

std::unique_ptr<const Codec> Codec::of(const CurveParameters& curve, PointFormat format) {
  if (format == PointFormat::rfc8032)
    return curve.form == "edwards" && !curve.rfc9496 ? make_rfc8032_codec(curve) : nullptr;
  if (curve.rfc9496) return make_ristretto_codec(curve);
  if (curve.rfc7748) return std::make_unique<Rfc7748Codec>(curve);
  if (format == PointFormat::x) return std::make_unique<XOnlyCodec>(curve);
  return std::make_unique<Sec1Codec>(curve);
}

bool Codec::read_coordinate(ByteView bytes, std::span<Word> value) const {
  read_big_endian(bytes, value);
  if (!std::lexicographical_compare(largest_.rbegin(), largest_.rend(), value.rbegin(), value.rend()))
    return true;
  std::ranges::fill(value, 0);
  return false;
}

void Codec::write_little_endian(std::span<const Word> value, std::uint8_t* out) const {
  write_big_endian(value, {out, field_size});
  std::reverse(out, out + field_size);
}

Status Codec::read_big_endian_scalar(ByteView bytes, Scalar& scalar) const {
  const std::size_t excess = bytes.size() - std::min(bytes.size(), scalar_size);
  std::uint8_t leading = 0;
  for (const std::uint8_t byte : bytes.first(excess)) leading |= byte;
  scalar = Scalar(bytes.subspan(excess), 8 * scalar_size);
  if (bytes.empty()) return Status::malformed_scalar;
  return declassified(nonzero_bit(leading)) == 0 ? Status::ok : Status::scalar_too_large;
}

}  // namespace parcurve::detail
