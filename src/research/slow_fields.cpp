#include "research/slow_fields.hpp"

namespace parcurve::detail {

template <class Integer>
struct SchoolbookField::On final : Any {
  explicit On(const mpz_class& p) : f(p) {}
  /// An element that was never set is zero.
  const Integer& of(const Element& a) const { return a ? *static_cast<const Integer*>(a.get()) : unset; }
  Element apply(char operation, const Element& a, const Element& b) const override {
    return std::make_shared<Integer>(operation == '+'   ? f.add(of(a), of(b))
                                     : operation == '-' ? f.sub(of(a), of(b))
                                     : operation == '*' ? f.mul(of(a), of(b))
                                                        : f.inv(of(a)));
  }
  Choice<> is_zero(const Element& a) const override { return f.is_zero(of(a)); }
  Element from_integer(const mpz_class& n) const override {
    return std::make_shared<Integer>(f.from_integer(n));
  }
  mpz_class to_integer(const Element& a) const override { return f.to_integer(of(a)); }

  IntegerField<Integer> f;
  Integer unset = f.zero();
};

SchoolbookField::SchoolbookField(const mpz_class& p, std::string_view name)
    : on_(name == "digits" ? std::shared_ptr<const Any>(std::make_shared<On<DigitInteger>>(p))
                           : std::make_shared<On<BitInteger>>(p)),
      modulus_(p),
      zero_(from_integer(0)),
      one_(from_integer(1)) {}

}  // namespace parcurve::detail
