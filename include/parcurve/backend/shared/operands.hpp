#pragma once

#include <array>

#include "parcurve/support/choice.hpp"

namespace parcurve::detail {

/// What a fused kernel reads to compute a (b - less_b) - less[0] - less[1] - ..., as plain data.
template <class Slot>
struct Operands {
  const Slot* a;
  const Slot* b;
  /// May be null. A square reads neither this nor b.
  const Slot* less_b;
  /// Ends at the first null.
  std::array<const Slot*, 5> less;
};

/// What a lane kernel makes of its operands, before it subtracts `less`.
enum class Rows {
  multiply,             ///< a b
  multiply_difference,  ///< a (b - less_b)
  square,               ///< a a
  columns,              ///< a, which holds the columns of a product
  scale,                ///< a times b's lowest limb
};

template <class Element, class... Less>
auto operands_of(const Element& a, const Element& b, const Element* less_b, const Less&... less) {
  using Result = Operands<typename decltype(a.values)::value_type>;
  static_assert(sizeof...(Less) < Result{}.less.size());
  return Result{a.values.data(),
                b.values.data(),
                less_b != nullptr ? less_b->values.data() : nullptr,
                {less.values.data()...}};
}

}  // namespace parcurve::detail
