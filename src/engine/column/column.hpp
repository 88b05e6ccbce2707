#pragma once

#include <memory>

#include "parcurve/support/bytes.hpp"
#include "parcurve/support/words.hpp"

/// Field arithmetic on a whole chunk at a time, with the field's type erased. The maps and encodings around a
/// multiplication are written on it, so that they compile once and still run in any engine's lanes. All of it
/// is constant-time.
namespace parcurve::detail {

using BytesAt = std::function<ByteView(std::size_t request)>;

/// Records of one size, back to back. They must outlive the result.
inline BytesAt records_of(ByteView bytes, std::size_t size) {
  return [=](std::size_t i) { return bytes.subspan(i * size, size); };
}
inline BytesAt always(ByteView bytes) {
  return [=](std::size_t /*request*/) { return bytes; };
}

enum class ByteOrder { big, little };

class ColumnField;

/// An element for each request, in whole lanes, or a constant that serves them all. Its field must outlive
/// it.
struct Column {
  const ColumnField* field;
  std::shared_ptr<const void> elements;
};

/// A secret 0 or 1 for each request.
struct Flags {
  Bytes bits;
  /// A field that only records its operations has no bits to give, and gives this column of 0 or 1 instead.
  Column recorded{};
};

class ColumnField {
 public:
  enum class Operation { add, subtract, multiply, square };

  ColumnField(mpz_class p, std::size_t lane_count)
      : modulus(std::move(p)), lanes(lane_count), words(divide_up(bit_length(modulus), 64)) {}
  virtual ~ColumnField() = default;

  virtual Column constant(const mpz_class& n) const = 0;
  /// Each value has `words` words, and there is room for `count` rounded up to whole lanes. A value is below
  /// the modulus, or on a field of one lane anything.
  virtual Column from_words(std::span<const Word> values, std::size_t count) const = 0;
  virtual void to_words(const Column& a, std::span<Word> values) const = 0;
  virtual std::size_t size_of(const Column& a) const = 0;

  virtual Column apply(Operation operation, const Column& a, const Column& b) const = 0;
  /// The exponent is public.
  virtual Column power(const Column& a, const mpz_class& exponent) const = 0;
  /// A square root wherever there is one.
  virtual Column root(const Column& a) const = 0;
  /// The same for u / v, where v is not zero. On a CPU it takes no inversion.
  virtual Column root_of_ratio(const Column& u, const Column& v) const;
  /// Zero gives zero.
  virtual Column inverse(const Column& a) const = 0;
  virtual Flags is_zero(const Column& a) const = 0;
  virtual Flags is_odd(const Column& a) const;
  virtual Column select(const Flags& flags, const Column& if_set, const Column& otherwise) const = 0;

  /// Numbers of any length, reduced. The time depends on the longest.
  Column read(std::size_t count, const BytesAt& number, ByteOrder order = ByteOrder::big) const;
  /// Fills `out` with the low `size` bytes of each number.
  void write(const Column& a, std::span<std::uint8_t> out, std::size_t size,
             ByteOrder order = ByteOrder::big) const;

  const mpz_class modulus;
  const std::size_t lanes;
  const std::size_t words;
};

Column operator+(const Column& a, const Column& b);
Column operator-(const Column& a, const Column& b);
Column operator*(const Column& a, const Column& b);
Column operator-(const Column& a);
Column square(const Column& a);
Flags operator~(Flags a);
Flags operator^(Flags a, const Flags& b);
Flags operator|(Flags a, const Flags& b);

inline Flags is_odd(const Column& a) { return a.field->is_odd(a); }
inline Column inverse(const Column& a) { return a.field->inverse(a); }
inline Flags is_zero(const Column& a) { return a.field->is_zero(a); }
inline Column select(const Flags& flags, const Column& if_set, const Column& otherwise) {
  return if_set.field->select(flags, if_set, otherwise);
}
inline Column negated_if(const Flags& flags, const Column& a) { return select(flags, -a, a); }

}  // namespace parcurve::detail
