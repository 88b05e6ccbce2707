#pragma once

#include <gmpxx.h>

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "parcurve/field/fast_paths.hpp"
#include "parcurve/support/choice.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve {

/// A finite field. The object holds the modulus; elements are plain values that only it can interpret.
///
/// - `lanes`: how many independent values an element holds.
/// - `constant_time`: no branch or address depends on an element. Such a field also has `assign_if`.
/// - `inv` maps zero to zero.
/// - `from_integer` and `to_integer` are for public values.
/// - field/fast_paths.hpp lists what else it may offer.
template <class F>
concept Field = requires(const F& f, const typename F::Element& a, const mpz_class& n) {
  { F::lanes } -> std::convertible_to<std::size_t>;
  { F::constant_time } -> std::convertible_to<bool>;
  { f.modulus() } -> std::convertible_to<mpz_class>;
  { f.zero() } -> std::convertible_to<typename F::Element>;
  { f.one() } -> std::convertible_to<typename F::Element>;
  { f.add(a, a) } -> std::same_as<typename F::Element>;
  { f.sub(a, a) } -> std::same_as<typename F::Element>;
  { f.mul(a, a) } -> std::same_as<typename F::Element>;
  { f.sqr(a) } -> std::same_as<typename F::Element>;
  { f.inv(a) } -> std::same_as<typename F::Element>;
  { f.is_zero(a) } -> std::same_as<Choice<F::lanes>>;
  { f.from_integer(n) } -> std::same_as<typename F::Element>;
  { f.to_integer(a) } -> std::same_as<mpz_class>;
  requires HasItsFastPaths<F>;
};

/// What it takes to write point formulas, and so to add a coordinate system or a form: see docs/parts.md.
namespace formula {

template <class F>
using ElementOf = typename F::Element;
template <class F>
using ChoiceOf = Choice<F::lanes>;

}  // namespace formula

namespace detail {

using namespace formula;

/// Whether the field only takes notes, and has `where_zero(test, a, b)` to note a choice.
template <class F>
inline constexpr bool is_tracing = false;

/// target = source in the lanes chosen.
template <class F>
void assign_if(const F& f, const ChoiceOf<F>& choice, ElementOf<F>& target, const ElementOf<F>& source) {
  if constexpr (F::constant_time) {
    f.assign_if(choice, target, source);
  } else if (choice.any_vartime()) {
    target = source;
  }
}

/// target = source where `test` is zero: the one choice that a formula may make, since it can be traced.
template <class F>
void assign_where_zero(const F& f, const ElementOf<F>& test, ElementOf<F>& target,
                       const ElementOf<F>& source) {
  if constexpr (is_tracing<F>) {
    target = f.where_zero(test, source, target);
  } else {
    assign_if(f, f.is_zero(test), target, source);
  }
}

template <class F>
ElementOf<F> negated(const F& f, const ElementOf<F>& a) {
  if constexpr (fast_paths<F>.neg) {
    return f.neg(a);
  } else {
    return f.sub(f.zero(), a);
  }
}

template <class F>
ChoiceOf<F> equal(const F& f, const ElementOf<F>& a, const ElementOf<F>& b) {
  return f.is_zero(f.sub(a, b));
}

/// Primality is the caller's promise: proving it would cost more than most jobs.
inline const mpz_class& checked_modulus(const mpz_class& p, std::size_t max_bits) {
  if (p < 3 || !test_bit(p, 0) || bit_length(p) > max_bits) {
    throw std::invalid_argument("the modulus must be an odd prime of at most " + std::to_string(max_bits) +
                                " bits");
  }
  return p;
}

}  // namespace detail
}  // namespace parcurve
