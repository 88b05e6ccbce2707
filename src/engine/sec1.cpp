#include "engine/sec1.hpp"

#include "parcurve/support/choice.hpp"

namespace parcurve::detail {

Sec1Codec::Sec1Codec(const CurveParameters& curve)
    : field_size_(divide_up(curve.field_bits(), 8)),
      largest_(words_of(curve.modulus - 1, divide_up(curve.field_bits(), 64))) {}

std::size_t Sec1Codec::encoded_size(PointFormat format) const {
  if (format == PointFormat::x) return field_size_;
  return 1 + (format == PointFormat::compressed ? 1 : 2) * field_size_;
}

bool Sec1Codec::read_coordinate(ByteView bytes, std::span<Word> value) const {
  read_big_endian(bytes, value);
  return !std::lexicographical_compare(largest_.rbegin(), largest_.rend(), value.rbegin(), value.rend());
}

void Sec1Codec::read(ByteView encoded, PointBlock& block, std::size_t i) const {
  if (encoded.empty()) return block.fail(i, Status::malformed_point);
  const std::uint8_t tag = block.tags[i] = encoded[0];
  if (tag == tag_infinity && encoded.size() == 1) return;

  const bool compressed = tag == tag_even || tag == tag_odd;
  const std::size_t expected = encoded_size(compressed ? PointFormat::compressed : PointFormat::uncompressed);
  if ((!compressed && tag != tag_uncompressed) || encoded.size() != expected) {
    return block.fail(i, Status::malformed_point);
  }
  if (!read_coordinate(encoded.subspan(1, field_size_), block.x(i)) ||
      !read_coordinate(encoded.subspan(1 + field_size_), block.y(i))) {
    std::fill_n(block.x(i).begin(), words(), 0);
    std::fill_n(block.y(i).begin(), words(), 0);
    block.fail(i, Status::coordinate_out_of_range);
  }
}

std::uint32_t Sec1Codec::write(PointBlock& block, std::size_t i, PointFormat format,
                               std::uint8_t* out) const {
  const std::size_t size = encoded_size(format);
  std::uint8_t* next = out;
  if (format != PointFormat::x)
    *next++ = format == PointFormat::compressed ? block.tags[i] : +tag_uncompressed;
  write_big_endian(block.x(i), {next, field_size_});
  if (format == PointFormat::uncompressed) write_big_endian(block.y(i), {next + field_size_, field_size_});

  const std::uint32_t finite = opaque(0 - nonzero_bit(block.tags[i]));
  for (std::size_t j = 0; j < size; ++j) out[j] &= finite;
  return 1 + (static_cast<std::uint32_t>(size - 1) & finite);
}

}  // namespace parcurve::detail
