#pragma once

#include "engine/column/column.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/field/square_root.hpp"

namespace parcurve::detail {

/// The columns of one field over a prime.
template <class F>
class FieldColumns final : public ColumnField {
  using Element = ElementOf<F>;
  using Elements = SecretVector<Element>;

 public:
  /// Both must outlive this. Without a square root, `root` must not be called.
  FieldColumns(const F& f, const SquareRoot<F>* root)
      : ColumnField(f.modulus(), F::lanes), f_(f), root_(root) {}

  Column constant(const mpz_class& n) const override {
    return made(1, [&](std::size_t /*i*/, Element& out) { out = n == 0 ? f_.zero() : f_.from_integer(n); });
  }
  Column from_words(std::span<const Word> values, std::size_t count) const override {
    return made(divide_up(count, lanes), [&](std::size_t i, Element& out) {
      out = f_.from_words(values.subspan(i * lanes * words, lanes * words));
    });
  }
  void to_words(const Column& a, std::span<Word> values) const override {
    for (std::size_t i = 0; i < of(a).size(); ++i)
      f_.to_words(of(a)[i], values.subspan(i * lanes * words, lanes * words));
  }
  std::size_t size_of(const Column& a) const override { return of(a).size() * lanes; }

  Column apply(Operation operation, const Column& a, const Column& b) const override {
    return made(std::max(of(a).size(), of(b).size()), [&](std::size_t i, Element& out) {
      switch (operation) {
        case Operation::add:
          out = f_.add(at(a, i), at(b, i));
          return;
        case Operation::subtract:
          out = f_.sub(at(a, i), at(b, i));
          return;
        case Operation::multiply:
          return store_product(out, term(f_, at(a, i)), term(f_, at(b, i)));
        case Operation::square:
          return store_square(out, term(f_, at(a, i)));
      }
    });
  }
  Column power(const Column& a, const mpz_class& exponent) const override {
    return changed(a, [&](std::span<Element> values) { raise_all(f_, values, exponent); });
  }
  Column root(const Column& a) const override {
    return changed(a, [&](std::span<Element> values) { root_->take_all(f_, values); });
  }
  Column root_of_ratio(const Column& u, const Column& v) const override {
    return changed(u * v, [&](std::span<Element> values) { root_->take_all(f_, values, of(u)); });
  }
  Column inverse(const Column& a) const override {
    return changed(a, [&](std::span<Element> values) { invert_all(f_, values, f_.one()); });
  }

  Flags is_zero(const Column& a) const override {
    Flags flags{Bytes(size_of(a))};
    for (std::size_t i = 0; i < of(a).size(); ++i) {
      const auto zero = f_.is_zero(of(a)[i]);
      for (std::size_t lane = 0; lane < F::lanes; ++lane) flags.bits[i * lanes + lane] = zero.mask(lane) & 1;
    }
    return flags;
  }
  Column select(const Flags& flags, const Column& if_set, const Column& otherwise) const override {
    return made(flags.bits.size() / lanes, [&](std::size_t i, Element& out) {
      out = at(otherwise, i);
      const auto bit = [&](std::size_t lane) { return flags.bits[i * lanes + lane]; };
      assign_if(f_, ChoiceOf<F>::from_lanes(bit), out, at(if_set, i));
    });
  }

 private:
  static const Elements& of(const Column& a) { return *static_cast<const Elements*>(a.elements.get()); }
  static const Element& at(const Column& a, std::size_t i) { return of(a)[of(a).size() == 1 ? 0 : i]; }

  template <class Change>
  Column changed(const Column& a, const Change& change) const {
    const auto elements = std::make_shared<Elements>(of(a));
    change(*elements);
    return {this, elements};
  }
  template <class Set>
  Column made(std::size_t members, const Set& set) const {
    const auto elements = std::make_shared<Elements>(members);
    for (std::size_t i = 0; i < members; ++i) set(i, (*elements)[i]);
    return {this, elements};
  }

  const F& f_;
  const SquareRoot<F>* root_;
};

}  // namespace parcurve::detail
