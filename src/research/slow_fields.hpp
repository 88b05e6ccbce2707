#pragma once

#include <memory>

#include "parcurve/field/binary_field.hpp"
#include "parcurve/field/integer_field.hpp"
#include "parcurve/field/schoolbook_integer.hpp"

/// Fields whose products take so long that an indirect call is lost in them. Each class here stands for
/// several fields of the catalogue, and picks one by name, so that the groups on them compile once.
namespace parcurve::detail {

/// "comb-left", "comb-right" or "shift-add".
class WordArrayField : public BinaryField<LeftToRightComb> {
 public:
  WordArrayField(const mpz_class& polynomial, std::string_view name)
      : BinaryField(polynomial),
        multiply_(name == LeftToRightComb::name   ? product<LeftToRightComb>
                  : name == RightToLeftComb::name ? product<RightToLeftComb>
                                                  : product<ShiftAndAdd>) {}

  Element mul(const Element& a, const Element& b) const { return reduced(multiply_(a, b)); }

 private:
  template <class Multiplier>
  static Element product(const Element& a, const Element& b) {
    return Multiplier::multiply(a, b);
  }

  Element (*multiply_)(const Element&, const Element&);
};

/// "digits" or "bits". Elements never change, so copies share their value.
class SchoolbookField {
 public:
  using Element = std::shared_ptr<const void>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;
  static constexpr std::size_t max_bits = IntegerField<DigitInteger>::max_bits;

  SchoolbookField(const mpz_class& p, std::string_view name);

  const mpz_class& modulus() const { return modulus_; }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }
  Element add(const Element& a, const Element& b) const { return on_->apply('+', a, b); }
  Element sub(const Element& a, const Element& b) const { return on_->apply('-', a, b); }
  Element mul(const Element& a, const Element& b) const { return on_->apply('*', a, b); }
  Element sqr(const Element& a) const { return mul(a, a); }
  Element inv(const Element& a) const { return on_->apply('/', a, a); }
  Choice<> is_zero(const Element& a) const { return on_->is_zero(a); }
  Element from_integer(const mpz_class& n) const { return on_->from_integer(n); }
  mpz_class to_integer(const Element& a) const { return on_->to_integer(a); }

 private:
  struct Any {
    virtual ~Any() = default;
    virtual Element apply(char operation, const Element& a, const Element& b) const = 0;
    virtual Choice<> is_zero(const Element& a) const = 0;
    virtual Element from_integer(const mpz_class& n) const = 0;
    virtual mpz_class to_integer(const Element& a) const = 0;
  };

  template <class Integer>
  struct On;

  std::shared_ptr<const Any> on_;
  mpz_class modulus_;
  Element zero_, one_;
};

}  // namespace parcurve::detail
