#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "parcurve/field/term.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// Squares each of a few values many times over. A field with a faster way specialises this.
template <class F>
struct SquaringRuns {
  [[gnu::noinline]] static void take(const F& f, std::span<ElementOf<F>> values, std::size_t times) {
    while (times-- > 0) {
      for (ElementOf<F>& value : values) store_square(value, term(f, value));
    }
  }
};

/// Raises each value to a power, by sliding windows after the leading run of ones, which is most of a special
/// prime. The exponent is public; the values may be secret.
///
/// Each square waits for the last, so a few values take every step side by side, where a CPU overlaps them.
template <class F>
void raise_all(const F& f, std::span<ElementOf<F>> values, const mpz_class& exponent) {
  using Row = std::span<ElementOf<F>>;
  constexpr std::size_t side_by_side = 4;

  const std::size_t rest = bit_length(power_of_two(bit_length(exponent)) - 1 - exponent);
  const std::size_t ones = bit_length(exponent) - rest;
  // A few bits would not repay a table.
  const std::size_t window = rest > 16 ? 4 : 1;
  const std::size_t odd_powers = std::size_t{1} << (window - 1);
  if (ones == 0) return std::fill(values.begin(), values.end(), f.one());

  SecretVector<ElementOf<F>> space((odd_powers + 1) * std::min(side_by_side, values.size()));
  for (std::size_t first = 0; first < values.size(); first += side_by_side) {
    const Row result = values.subspan(first, std::min(side_by_side, values.size() - first));
    const auto row = [&](std::size_t j) { return Row(space).subspan(j * result.size(), result.size()); };
    const auto multiply = [&](Row out, Row a, Row b) __attribute__((noinline)) {
      for (std::size_t i = 0; i < out.size(); ++i) store_product(out[i], term(f, a[i]), term(f, b[i]));
    };
    const auto square = [&](Row a, std::size_t times) { SquaringRuns<F>::take(f, a, times); };
    const Row spare = row(odd_powers);
    std::ranges::copy(result, row(0).begin());
    if (odd_powers > 1) multiply(spare, result, result);
    for (std::size_t j = 1; j < odd_powers; ++j) multiply(row(j), row(j - 1), spare);

    // Each step doubles the run of ones, and may add one more.
    for (std::size_t bit = std::bit_width(ones) - 1; bit-- > 0;) {
      std::ranges::copy(result, spare.begin());
      square(result, ones >> (bit + 1));
      multiply(result, result, spare);
      if ((ones >> bit & 1) == 0) continue;
      square(result, 1);
      multiply(result, result, row(0));
    }
    for (std::size_t end = rest; end > 0;) {
      std::size_t begin = test_bit(exponent, end - 1) ? end - std::min(end, window) : end - 1;
      while (begin + 1 < end && !test_bit(exponent, begin)) ++begin;
      square(result, end - begin);
      std::size_t digit = 0;
      for (; end > begin; --end) digit = 2 * digit + (test_bit(exponent, end - 1) ? 1 : 0);
      if (digit != 0) multiply(result, result, row(digit / 2));
    }
  }
}

template <class F>
ElementOf<F> power(const F& f, ElementOf<F> base, const mpz_class& exponent) {
  raise_all(f, std::span(&base, 1), exponent);
  return base;
}

/// Square roots modulo any odd prime p = 2^s q + 1, with no branch on the input.
///
/// This is the Tonelli-Shanks method, with the logarithm in the group of order 2^s found by halves. That
/// takes s log s products rather than s^2 / 2, which matters for P-224, where s is 96.
template <class F>
class SquareRoot {
  using Element = ElementOf<F>;

 public:
  explicit SquareRoot(const F& f) {
    const mpz_class& p = f.modulus();
    const std::size_t s = mpz_scan1(mpz_class(p - 1).get_mpz_t(), 0);
    const mpz_class q = p >> s;
    exponent_ = q / 2;
    mpz_class root = -1;
    if (s > 1) {
      for (root = 2; mpz_jacobi(root.get_mpz_t(), p.get_mpz_t()) != -1;) ++root;
      mpz_powm(root.get_mpz_t(), root.get_mpz_t(), q.get_mpz_t(), p.get_mpz_t());
    }
    for (std::size_t i = 0; i < s; ++i, root = root * root % p) unity_.push_back(f.from_integer(root));
  }

  /// Replaces each value by a root, if it has one; the caller checks by squaring.
  ///
  /// If the values are products u v and the `numerators` are their u, the roots are those of u / v, with no
  /// inversion.
  void take_all(const F& f, std::span<Element> values, std::span<const Element> numerators = {}) const {
    SecretVector<Element> partials(values.begin(), values.end());
    raise_all(f, std::span(partials), exponent_);
    SecretVector<ChoiceOf<F>> bits(unity_.size() - 1);
    for (std::size_t i = 0; i < values.size(); ++i) {
      // root^2 = a error, and the error's order divides 2^(s-1) if a is a square.
      Element& root = values[i] = f.mul(values[i], partials[i]);
      if (!bits.empty()) find_logarithm(f, f.mul(root, partials[i]), bits);
      if (!numerators.empty()) root = f.mul(numerators[i], partials[i]);
      multiply_by_unity(f, root, 0, bits);
    }
  }
  Element operator()(const F& f, Element a) const {
    take_all(f, std::span(&a, 1));
    return a;
  }

 private:
  /// value *= unity_[first]^bits.
  void multiply_by_unity(const F& f, Element& value, std::size_t first,
                         std::span<const ChoiceOf<F>> bits) const {
    for (std::size_t i = 0; i < bits.size(); ++i)
      assign_if(f, bits[i], value, f.mul(value, unity_[first + i]));
  }

  /// Finds the n bits for which value g^bits = 1, where g is the root of unity of order 2^n.
  void find_logarithm(const F& f, Element value, std::span<ChoiceOf<F>> bits) const {
    if (bits.size() == 1) {
      bits[0] = ~equal(f, value, f.one());
      return;
    }
    const std::size_t low = bits.size() / 2;
    Element raised = value;
    for (std::size_t i = low; i < bits.size(); ++i) raised = f.sqr(raised);
    find_logarithm(f, raised, bits.first(low));
    multiply_by_unity(f, value, unity_.size() - bits.size(), bits.first(low));
    find_logarithm(f, value, bits.subspan(low));
  }

  mpz_class exponent_;
  /// Entry i has order 2^(s - i).
  std::vector<Element> unity_;
};

}  // namespace parcurve::detail
