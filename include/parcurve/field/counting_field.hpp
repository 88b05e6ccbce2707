#pragma once

#include "parcurve/field/field.hpp"

namespace parcurve {

/// Additions and small integer factors are free.
struct OperationCounts {
  std::size_t inversions = 0;
  std::size_t products = 0;
  std::size_t squares = 0;
  /// Products with a curve constant.
  std::size_t constant_products = 0;

  /// Such as "1I + 2M + 2S + 1D".
  std::string to_string() const {
    std::string text;
    for (const auto& [count, letter] :
         {std::pair{inversions, 'I'}, {products, 'M'}, {squares, 'S'}, {constant_products, 'D'}}) {
      if (count != 0) text += (text.empty() ? "" : " + ") + std::to_string(count) + letter;
    }
    return text;
  }
};

/// Another field that also counts its operations, for one thread at a time.
template <Field F>
class CountingField : public F {
 public:
  using Element = typename F::Element;

  /// The counts must outlive the field and its copies.
  CountingField(F field, OperationCounts& counts) : F(std::move(field)), counts_(&counts) {}

  Element mul(const Element& a, const Element& b) const { return ++counts_->products, F::mul(a, b); }
  Element mul_constant(const Element& a, const Element& b) const {
    return ++counts_->constant_products, F::mul(a, b);
  }
  Element sqr(const Element& a) const { return ++counts_->squares, F::sqr(a); }
  Element inv(const Element& a) const { return ++counts_->inversions, F::inv(a); }

 private:
  OperationCounts* counts_;
};

template <Field F>
inline constexpr FastPaths fast_paths<CountingField<F>>{.mul_constant = true};

}  // namespace parcurve
