#pragma once

#include <array>
#include <span>

#include "parcurve/field/term.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// What the stages of share_inversion hand on for one value. They may overwrite both.
template <class F>
struct Division {
  ElementOf<F> quotient;
  ElementOf<F> spare;
};

/// The numerator over the product of the even values, and over that of the odd ones, which are the last two
/// prefixes. The last prefix becomes the product of both.
template <class F>
[[gnu::noinline]] std::array<ElementOf<F>, 2> divide_by_both(const F& f, std::span<ElementOf<F>> prefixes,
                                                             const ElementOf<F>& numerator) {
  const std::size_t last = prefixes.size() - 1;
  std::array<ElementOf<F>, 2> quotients;
  if (last == 0) {
    quotients.fill(f.mul(f.inv(prefixes[0]), numerator));
    return quotients;
  }
  quotients[(last + 1) % 2] = prefixes[last];
  quotients[last % 2] = prefixes[last - 1];
  store_product(prefixes[last], term(f, quotients[0]), term(f, quotients[1]));
  const ElementOf<F> over_both = f.mul(f.inv(prefixes[last]), numerator);
  for (ElementOf<F>& other : quotients) store_product(other, term(f, other), term(f, over_both));
  return quotients;
}

/// Montgomery's trick: one inversion and three products for each value. For i from the last down to 0, and
/// after its last look at value(i), it calls each `stage(i, division)` in turn, with a quotient of
/// numerator / value(i). One zero value spoils every answer. `value` gives a term; `prefixes` is scratch
/// space with one slot a value, and ends with the product of all.
///
/// A CPU overlaps neighbouring products only if neither waits for the other. So even and odd values have
/// running products of their own, and each stage runs one value behind the stage before it.
template <class F, class Value, class... Stage>
void share_inversion(const F& f, std::span<ElementOf<F>> prefixes, const ElementOf<F>& numerator, Value value,
                     Stage... stage) {
  const std::size_t count = prefixes.size();
  if (count == 0) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (i < 2) {
      prefixes[i] = element(value(i));
    } else {
      store_product(prefixes[i], term(f, prefixes[i - 2]), value(i));
    }
  }

  std::array<ElementOf<F>, 2> remaining = divide_by_both(f, prefixes, numerator);
  const std::size_t last = count - 1;
  constexpr std::size_t stages = sizeof...(Stage);
  std::array<Division<F>, stages> divisions;
  for (std::size_t done = 0; done < last + stages; ++done) {
    // Past value 0, this wraps round to a large number.
    std::size_t i = last - done;
    if (i < 2) {
      divisions[i % stages].quotient = remaining[i];
    } else if (i < count) {
      store_product(divisions[i % stages].quotient, term(f, remaining[i % 2]), term(f, prefixes[i - 2]));
      store_product(remaining[i % 2], term(f, remaining[i % 2]), value(i));
    }
    ((i < count ? stage(i, divisions[i % stages]) : void(), ++i), ...);
  }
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
      [&](std::size_t i, const Division<F>& division) {
        values[i] = division.quotient;
        assign_if(f, was_zero[i], values[i], f.zero());
      });
}

}  // namespace parcurve::detail
