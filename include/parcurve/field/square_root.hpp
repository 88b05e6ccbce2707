#pragma once

#include <array>
#include <bit>
#include <vector>

#include "parcurve/field/term.hpp"
#include "parcurve/support/secret.hpp"

namespace parcurve::detail {

/// base^(2^ones - 1), for ones > 0. Each step doubles the run of ones, and may add one more.
template <class F>
ElementOf<F> power_of_ones(const F& f, const ElementOf<F>& base, std::size_t ones) {
  ElementOf<F> result = base;
  for (std::size_t bit = std::bit_width(ones) - 1; bit-- > 0;) {
    const ElementOf<F> half = result;
    for (std::size_t i = 0; i < ones >> (bit + 1); ++i) store_square(result, term(f, result));
    store_product(result, term(f, result), term(f, half));
    if ((ones >> bit & 1) == 0) continue;
    store_square(result, term(f, result));
    store_product(result, term(f, result), term(f, base));
  }
  return result;
}

/// base^exponent by sliding windows, after the leading run of ones, which is most of a special prime. The
/// exponent is public; the base may be secret.
template <class F>
ElementOf<F> power(const F& f, const ElementOf<F>& base, const mpz_class& exponent) {
  constexpr std::size_t window = 4;
  std::array<ElementOf<F>, std::size_t{1} << (window - 1)> odd_powers;
  const ElementOf<F> squared = f.sqr(base);
  odd_powers[0] = base;
  for (std::size_t i = 1; i < odd_powers.size(); ++i) odd_powers[i] = f.mul(odd_powers[i - 1], squared);

  std::size_t end = bit_length(power_of_two(bit_length(exponent)) - 1 - exponent);
  const std::size_t ones = bit_length(exponent) - end;
  ElementOf<F> result = ones == 0 ? f.one() : power_of_ones(f, base, ones);
  while (end > 0) {
    std::size_t begin = test_bit(exponent, end - 1) ? end - std::min(end, window) : end - 1;
    while (begin + 1 < end && !test_bit(exponent, begin)) ++begin;
    std::size_t digit = 0;
    for (; end > begin; --end) {
      store_square(result, term(f, result));
      digit = 2 * digit + (test_bit(exponent, end - 1) ? 1 : 0);
    }
    if (digit != 0) store_product(result, term(f, result), term(f, odd_powers[digit / 2]));
  }
  return result;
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

  /// A root of a if it has one; the caller checks by squaring.
  Element operator()(const F& f, const Element& a) const {
    const Element partial = power(f, a, exponent_);
    Element root = f.mul(a, partial);
    // root^2 = a error, and the error's order divides 2^(s-1) if a is a square.
    SecretVector<ChoiceOf<F>> bits(unity_.size() - 1);
    if (!bits.empty()) find_logarithm(f, f.mul(root, partial), bits);
    multiply_by_unity(f, root, 0, bits);
    return root;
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
