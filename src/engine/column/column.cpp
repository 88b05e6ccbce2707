#include "engine/column/column.hpp"

namespace parcurve::detail {

Column ColumnField::read(std::size_t count, const BytesAt& number, ByteOrder order) const {
  std::vector<ByteView> numbers(count);
  std::size_t longest = 1;
  for (std::size_t i = 0; i < count; ++i) longest = std::max(longest, (numbers[i] = number(i)).size());

  // Horner's rule, on pieces that from_words takes.
  const std::size_t piece = lanes == 1 ? 8 * words : (bit_length(modulus) - 1) / 8;
  SecretVector<Word> values(lanes * divide_up(count, lanes) * words);
  Bytes reversed(piece);
  Column sum{};
  for (std::size_t place = divide_up(longest, piece); place-- > 0;) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t lower = std::min(numbers[i].size(), place * piece);
      const std::size_t size = std::min(numbers[i].size() - lower, piece);
      if (order == ByteOrder::little)
        std::ranges::reverse_copy(numbers[i].subspan(lower, size), reversed.begin());
      read_big_endian(order == ByteOrder::little ? ByteView(reversed).first(size)
                                                 : numbers[i].last(lower + size).first(size),
                      std::span(values).subspan(i * words, words));
    }
    const Column next = from_words(values, count);
    sum = sum.elements ? sum * constant(power_of_two(8 * piece)) + next : next;
  }
  return sum;
}

void ColumnField::write(const Column& a, std::span<std::uint8_t> out, std::size_t size,
                        ByteOrder order) const {
  SecretVector<Word> values(size_of(a) * words);
  to_words(a, values);
  for (std::size_t i = 0; i < out.size() / size; ++i) {
    const auto number = out.subspan(i * size, size);
    write_big_endian(std::span(values).subspan(i * words, words), number);
    if (order == ByteOrder::little) std::ranges::reverse(number);
  }
}

Column ColumnField::root_of_ratio(const Column& u, const Column& v) const { return root(u * inverse(v)); }

Flags ColumnField::is_odd(const Column& a) const {
  Flags odd{Bytes(size_of(a))};
  write(a, odd.bits, 1);
  for (std::uint8_t& bit : odd.bits) bit &= 1;
  return odd;
}

Column operator+(const Column& a, const Column& b) {
  return a.field->apply(ColumnField::Operation::add, a, b);
}
Column operator-(const Column& a, const Column& b) {
  return a.field->apply(ColumnField::Operation::subtract, a, b);
}
Column operator*(const Column& a, const Column& b) {
  return a.field->apply(ColumnField::Operation::multiply, a, b);
}
Column operator-(const Column& a) { return a.field->constant(0) - a; }
Column square(const Column& a) { return a.field->apply(ColumnField::Operation::square, a, a); }

Flags operator~(Flags a) {
  if (a.recorded.elements) a.recorded = a.recorded.field->constant(1) - a.recorded;
  for (std::uint8_t& bit : a.bits) bit ^= 1;
  return a;
}
Flags operator^(Flags a, const Flags& b) {
  if (a.recorded.elements) a.recorded = select(a, (~b).recorded, b.recorded);
  for (std::size_t i = 0; i < a.bits.size(); ++i) a.bits[i] ^= b.bits[i];
  return a;
}
Flags operator|(Flags a, const Flags& b) {
  if (a.recorded.elements) a.recorded = select(a, a.recorded, b.recorded);
  for (std::size_t i = 0; i < a.bits.size(); ++i) a.bits[i] |= b.bits[i];
  return a;
}

}  // namespace parcurve::detail
