#pragma once

#include <span>

#include "parcurve/field/term.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// Montgomery's trick: one inversion and three products for each value. Calls `use(i, numerator / value(i))`
/// for i from the last down to 0, after its last look at value(i). One zero value spoils every answer.
/// `value` gives a term; `prefixes` is scratch space with one slot a value.
template <class F, class Value, class Use>
void share_inversion(const F& f, std::span<ElementOf<F>> prefixes, const ElementOf<F>& numerator, Value value,
                     Use use) {
  if (prefixes.empty()) return;
  const std::size_t last = prefixes.size() - 1;
  prefixes[0] = element(value(0));
  for (std::size_t i = 1; i <= last; ++i) store_product(prefixes[i], term(f, prefixes[i - 1]), value(i));
  ElementOf<F> remaining = f.mul(f.inv(prefixes[last]), numerator);
  for (std::size_t i = last; i > 0; --i) {
    const auto quotient = term(f, remaining) * term(f, prefixes[i - 1]);
    store_product(remaining, term(f, remaining), value(i));
    use(i, quotient.value);
  }
  use(0, remaining);
}

/// Replaces each value by numerator / value. Zeros stay zero and spoil nothing.
template <class F>
void invert_all(const F& f, std::span<ElementOf<F>> values, const ElementOf<F>& numerator) {
  SecretVector<ChoiceOf<F>> was_zero(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    was_zero[i] = f.is_zero(values[i]);
    assign_if(f, was_zero[i], values[i], f.one());
  }
  SecretVector<ElementOf<F>> prefixes(values.size());
  share_inversion(
      f, prefixes, numerator, [&](std::size_t i) { return term(f, values[i]); },
      [&](std::size_t i, const ElementOf<F>& quotient) {
        values[i] = quotient;
        assign_if(f, was_zero[i], values[i], f.zero());
      });
}

}  // namespace parcurve::detail
