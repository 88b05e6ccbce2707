#include "engine/encoding/codec.hpp"

#include <numeric>

#include "parcurve/backend/portable/carry.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

std::unique_ptr<const Codec> Codec::of(const CurveParameters& curve, PointFormat format) {
  if (curve.codec == "rfc7748") return make_rfc7748_codec(curve, format);
  if (curve.codec == "rfc9496") return make_rfc9496_codec(curve, format);
  return make_sec1_codec(curve, format);
}

Bytes Codec::encode_generator(PointBlock& generator) const {
  Bytes encoded(encoded_size(PointFormat::uncompressed));
  write(generator, 0, PointFormat::uncompressed, encoded.data());
  return encoded;
}

std::uint32_t Codec::is_identity(const PointBlock& block, std::size_t i) const {
  return 1 ^ nonzero_bit(block.tags[i]);
}

Bytes Codec::are_equal(const Engine& /*engine*/, PointBlock& p, PointBlock& q) const {
  Bytes same(p.size);
  // Coordinates are reduced, and infinity always holds the same stand-in.
  for (std::size_t i = 0; i < p.size; ++i) {
    Word difference = nonzero_bit(p.tags[i]) ^ nonzero_bit(q.tags[i]);
    for (std::size_t j = 0; j < words; ++j) difference |= (p.x(i)[j] ^ q.x(i)[j]) | (p.y(i)[j] ^ q.y(i)[j]);
    same[i] = nonzero_bit(difference) ^ 1;
  }
  return same;
}

std::uint32_t Codec::any_bit(std::span<const Word> value) {
  return nonzero_bit(std::accumulate(value.begin(), value.end(), Word{0}, std::bit_or()));
}

std::uint32_t Codec::is_in_range(std::span<const Word> value) const {
  Carry borrow = 0;
  for (std::size_t i = 0; i < words; ++i) subtract_with_borrow(largest_[i], value[i], borrow);
  return 1 ^ borrow;
}

bool Codec::read_coordinate(ByteView bytes, std::span<Word> value) const {
  read_big_endian(bytes, value);
  if (!std::lexicographical_compare(largest_.rbegin(), largest_.rend(), value.rbegin(), value.rend()))
    return true;
  std::ranges::fill(value, 0);
  return false;
}

void Codec::write_little_endian(std::span<const Word> value, std::uint8_t* out) const {
  std::memcpy(out, value.data(), field_size);
}

Status Codec::read_scalar(ByteView bytes, Scalar& scalar) const {
  const std::size_t excess = bytes.size() - std::min(bytes.size(), scalar_size);
  std::uint8_t leading = 0;
  for (const std::uint8_t byte : bytes.first(excess)) leading |= byte;
  scalar = Scalar(bytes.subspan(excess), 8 * scalar_size);
  if (bytes.empty()) return Status::malformed_scalar;
  return declassified(nonzero_bit(leading)) == 0 ? Status::ok : Status::scalar_too_large;
}

}  // namespace parcurve::detail
