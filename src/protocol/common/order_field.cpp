#include "protocol/common/order_field.hpp"

#include "engine/column/field_columns.hpp"
#include "engine/pipeline/curve_state.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/field/fixed_field.hpp"
#include "parcurve/support/declassify.hpp"
#include "parcurve/support/numbers.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

const CurveState& of_prime_order(const Curve& curve) {
  if (!CurveAccess::state(curve).has_prime_order())
    throw std::invalid_argument(
        "keys and arithmetic on scalars need a generator whose order is an odd prime, unlike that of " +
        curve.name());
  return CurveAccess::state(curve);
}

template <std::size_t Bits>
std::shared_ptr<const ColumnField> columns_on(const mpz_class& order, Backend backend) {
  struct Owner {
    Owner(const mpz_class& n, Backend kernels) : field(n, kernels) {}
    FixedField<Bits> field;
    FieldColumns<FixedField<Bits>> columns{field, nullptr};
  };
  const auto owner = std::make_shared<const Owner>(order, backend);
  return {owner, &owner->columns};
}

std::shared_ptr<const ColumnField> columns_for(const mpz_class& order, Backend backend) {
  const std::size_t bits = bit_length(order);
  return (bits <= 256 ? columns_on<256> : bits <= 576 ? columns_on<576> : columns_on<8192>)(order, backend);
}

}  // namespace

std::uint32_t is_below(ByteView number, ByteView bound) {
  std::uint32_t borrow = 0;
  for (std::size_t i = bound.size(); i-- > 0;) borrow = (std::uint32_t{number[i]} - bound[i] - borrow) >> 31;
  return borrow;
}

OrderField::OrderField(const Curve& curve, Backend backend)
    : columns_(of_prime_order(curve).order_columns(resolve(backend), columns_for)),
      order_(bytes_of(modulus(), divide_up(bit_length(modulus()), 8))),
      byte_order_(codec_of(curve).scalar_order) {}

std::size_t OrderField::stack_bytes() const { return stack_needed(size() <= 72 ? 72 : 1024); }

Bytes OrderField::write(const Column& scalars) const {
  Bytes bytes(columns_->size_of(scalars) * size());
  columns_->write(scalars, bytes, size());
  return bytes;
}

std::vector<Scalar> OrderField::scalars(const Column& column) const {
  const Bytes bytes = write(column);
  std::vector<Scalar> all;
  all.reserve(bytes.size() / size());
  for (std::size_t at = 0; at < bytes.size(); at += size())
    all.emplace_back(ByteView(bytes).subspan(at, size()));
  return all;
}

bool OrderField::in_range(ByteView bytes) const {
  std::uint32_t bits = 0;
  for (const std::uint8_t byte : bytes) bits |= byte;
  return declassified(is_below(bytes, order_) & nonzero_bit(bits)) != 0;
}

Bytes OrderField::leading_bits(ByteView bytes) const {
  Bytes number(size());
  const std::size_t taken = std::min(size(), bytes.size());
  std::copy_n(bytes.begin(), taken, number.end() - static_cast<std::ptrdiff_t>(taken));
  const std::size_t excess = 8 * taken - std::min(8 * taken, bit_length(modulus()));
  for (std::size_t i = size(); i-- > 0;)
    number[i] = static_cast<std::uint8_t>(((i > 0 ? number[i - 1] << 8 : 0) | number[i]) >> excess);
  return number;
}

Bytes OrderField::random_scalars(std::size_t count) const {
  Bytes scalars;
  scalars.reserve(count * size());
  while (scalars.size() < count * size()) {
    Bytes candidates = random_bytes(count * size() - scalars.size());
    for (std::size_t at = 0; at < candidates.size(); at += size()) {
      candidates[at] &= 0xff >> (8 * size() - bit_length(modulus()));
      const auto candidate = std::span(candidates).subspan(at, size());
      if (!in_range(candidate)) continue;
      if (byte_order_ == ByteOrder::little) std::ranges::reverse(candidate);
      scalars.insert(scalars.end(), candidate.begin(), candidate.end());
    }
  }
  return scalars;
}

}  // namespace parcurve::detail
