#pragma once

#include <bit>

#include "parcurve/field/field.hpp"
#include "parcurve/support/polynomials.hpp"

/// What any GF(2^m) can do with its products and squares. None of it branches on an element.
namespace parcurve {

namespace detail {

/// Irreducibility is the caller's promise.
inline const mpz_class& checked_polynomial(const mpz_class& polynomial, std::size_t max_bits) {
  if (polynomial < 7 || !test_bit(polynomial, 0) || degree_of(polynomial) > max_bits) {
    throw std::invalid_argument("the modulus must be an irreducible polynomial of degree 2 to " +
                                std::to_string(max_bits));
  }
  return polynomial;
}

/// a^(2^count).
template <class F>
ElementOf<F> squared_repeatedly(const F& f, ElementOf<F> a, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) a = f.sqr(a);
  return a;
}

}  // namespace detail

/// Inversion as a^(2^m - 2), in m - 1 squares and about log m products.
struct ItohTsujii {
  template <class F>
  static typename F::Element invert(const F& f, const typename F::Element& a) {
    const std::size_t goal = detail::degree_of(f.modulus()) - 1;
    // power = a^(2^ones - 1), where ones grows through the leading bits of the goal.
    auto power = a;
    for (int bit = std::bit_width(goal) - 1; bit-- > 0;) {
      power = f.mul(detail::squared_repeatedly(f, power, goal >> (bit + 1)), power);
      if ((goal >> bit & 1) != 0) power = f.mul(f.sqr(power), a);
    }
    return f.sqr(power);
  }
};

/// a + a^2 + a^4 + ..., which is zero or one.
template <Field F>
typename F::Element trace(const F& f, const typename F::Element& a) {
  auto sum = a;
  for (std::size_t i = 1; i < detail::degree_of(f.modulus()); ++i) sum = f.add(f.sqr(sum), a);
  return sum;
}

/// A z with z^2 + z = c, if the trace of c is zero. The other solution is z + 1.
template <Field F>
typename F::Element solve_quadratic(const F& f, const typename F::Element& c) {
  const mpz_class& polynomial = f.modulus();
  const std::size_t m = detail::degree_of(polynomial);
  if (m % 2 == 1) {
    auto half_trace = c;
    for (std::size_t i = 0; i < m / 2; ++i) half_trace = f.add(f.sqr(f.sqr(half_trace)), c);
    return half_trace;
  }
  // By Newton's identities, x^k has trace one for the least odd k with a term x^(m - k) in the polynomial.
  std::size_t k = 1;
  while (k < m && !detail::test_bit(polynomial, m - k)) k += 2;
  const auto trace_one = f.from_integer(detail::power_of_two(k));
  typename F::Element z = f.zero();
  auto partial_trace = c;
  for (std::size_t i = 1; i < m; ++i) {
    const auto squared = f.sqr(partial_trace);
    z = f.add(f.sqr(z), f.mul(squared, trace_one));
    partial_trace = f.add(squared, c);
  }
  return z;
}

}  // namespace parcurve
