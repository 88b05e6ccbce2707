#include "protocol/common/order_field.hpp"

#include "engine/curve_state.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/libcrypto.hpp"
#include "support/numbers.hpp"

namespace parcurve::detail {
namespace {

const mpz_class& prime_order(const Curve& curve) {
  if (!CurveAccess::state(curve).has_prime_order())
    throw std::invalid_argument("keys need a generator whose order is an odd prime, unlike that of " +
                                curve.name());
  return curve.parameters().order;
}

}  // namespace

OrderField::OrderField(const Curve& curve, Backend backend)
    : FixedField(prime_order(curve), backend),
      size_(divide_up(bit_length(modulus()), 8)),
      order_(bytes_of(modulus(), size_)) {}

OrderField::Element OrderField::from_bytes(ByteView bytes) const {
  SecretVector<std::uint64_t> value(words());
  read_big_endian(bytes, value);
  return from_words(value);
}

Bytes OrderField::to_bytes(const Element& a) const {
  SecretVector<std::uint64_t> value(words());
  to_words(a, value);
  Bytes bytes(size_);
  write_big_endian(value, bytes);
  return bytes;
}

bool OrderField::in_range(ByteView bytes) const {
  std::uint32_t borrow = 0;
  std::uint32_t bits = 0;
  for (std::size_t i = size_; i-- > 0;) {
    borrow = (std::uint32_t{bytes[i]} - order_[i] - borrow) >> 31;
    bits |= bytes[i];
  }
  return declassified(borrow & nonzero_bit(bits)) != 0;
}

Bytes OrderField::leading_bits(ByteView bytes) const {
  Bytes number(size_);
  const std::size_t taken = std::min(size_, bytes.size());
  std::copy_n(bytes.begin(), taken, number.end() - static_cast<std::ptrdiff_t>(taken));
  const std::size_t excess = 8 * taken - std::min(8 * taken, bit_length(modulus()));
  for (std::size_t i = size_; i-- > 0;)
    number[i] = static_cast<std::uint8_t>(((i > 0 ? number[i - 1] << 8 : 0) | number[i]) >> excess);
  return number;
}

Bytes OrderField::random_scalars(std::size_t count) const {
  Bytes scalars;
  scalars.reserve(count * size_);
  while (scalars.size() < count * size_) {
    Bytes candidates = random_bytes(count * size_ - scalars.size());
    for (std::size_t at = 0; at < candidates.size(); at += size_) {
      candidates[at] &= 0xff >> (8 * size_ - bit_length(modulus()));
      const ByteView candidate = ByteView(candidates).subspan(at, size_);
      if (in_range(candidate)) scalars.insert(scalars.end(), candidate.begin(), candidate.end());
    }
  }
  return scalars;
}

}  // namespace parcurve::detail
