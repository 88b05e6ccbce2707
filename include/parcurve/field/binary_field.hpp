#pragma once

#include "parcurve/field/binary/algorithms.hpp"
#include "parcurve/field/binary/multipliers.hpp"

namespace parcurve {

/// Clears the product's high bits one at a time.
struct BitReduction {
  static std::size_t step(std::size_t /*gap*/) { return 1; }
};

/// Clears a word at a time, or as many bits as the gap below the modulus's leading term allows.
struct WordReduction {
  static std::size_t step(std::size_t gap) { return std::min<std::size_t>(gap, 64); }
};

/// Inversion by the extended Euclidean algorithm on polynomials.
struct Euclid {
  template <class F>
  static std::vector<std::uint64_t> invert(const F& f, std::vector<std::uint64_t> u) {
    const std::size_t words = u.size();
    u.push_back(0);
    std::vector<std::uint64_t> v = detail::words_of(f.modulus(), u.size());
    std::vector<std::uint64_t> u_factor(u.size());
    std::vector<std::uint64_t> v_factor(u.size());
    u_factor[0] = length(u) == 0 ? 0 : 1;
    while (length(u) > 1) {
      if (length(u) < length(v)) {
        u.swap(v);
        u_factor.swap(v_factor);
      }
      const std::size_t shift = length(u) - length(v);
      for (std::size_t i = 0; i < u.size(); ++i) {
        detail::xor_bits_at(u, 64 * i + shift, v[i]);
        detail::xor_bits_at(u_factor, 64 * i + shift, v_factor[i]);
      }
    }
    u_factor.resize(words);
    return u_factor;
  }

 private:
  static std::size_t length(const std::vector<std::uint64_t>& a) {
    std::size_t words = a.size();
    while (words > 1 && a[words - 1] == 0) --words;
    return 64 * (words - 1) + std::bit_width(a[words - 1]);
  }
};

/// GF(2^m) on word arrays in a polynomial basis, for any irreducible polynomial of degree up to 2048. The
/// modulus and the integers have one bit a coefficient. Variable time.
template <class Multiplier, class Reduction = WordReduction, class Inversion = Euclid>
class BinaryField {
 public:
  using Element = std::vector<std::uint64_t>;
  static constexpr std::size_t lanes = 1;
  static constexpr bool constant_time = false;
  static constexpr std::size_t max_bits = 2048;

  explicit BinaryField(const mpz_class& polynomial)
      : modulus_(detail::checked_polynomial(polynomial, max_bits)),
        degree_(detail::degree_of(polynomial)),
        zero_(detail::divide_up(degree_, 64)),
        one_(from_integer(1)) {
    for (std::size_t power = 0; power < degree_; ++power) {
      if (detail::test_bit(polynomial, power)) low_powers_.push_back(power);
    }
  }

  const mpz_class& modulus() const { return modulus_; }
  const Element& zero() const { return zero_; }
  const Element& one() const { return one_; }

  Element add(Element a, const Element& b) const {
    detail::add_at_word(a, b, 0);
    return a;
  }
  Element sub(const Element& a, const Element& b) const { return add(a, b); }
  Element mul(const Element& a, const Element& b) const { return reduced(Multiplier::multiply(a, b)); }

  /// Squaring puts a zero between each two coefficients.
  Element sqr(const Element& a) const {
    Element square(2 * a.size());
    for (std::size_t i = 0; i < square.size(); ++i) {
      detail::Word bits = detail::bits_at(a, 32 * i, 32);
      for (const int shift : {16, 8, 4, 2, 1}) {
        bits = (bits | bits << shift) & (~detail::Word{0} / ((detail::Word{1} << shift) + 1));
      }
      square[i] = bits;
    }
    return reduced(std::move(square));
  }

  Element inv(const Element& a) const { return Inversion::invert(*this, a); }
  Choice<> is_zero(const Element& a) const { return Choice<>::from_bit(a == zero_ ? 1 : 0); }

  Element from_integer(const mpz_class& n) const {
    return detail::words_of(detail::divide_polynomials(abs(n), modulus_).second, zero_.size());
  }
  static mpz_class to_integer(const Element& a) { return detail::integer_of(a); }

 protected:
  /// Replaces x^m by the modulus's other terms, from the top down.
  Element reduced(Element product) const {
    const std::size_t step = Reduction::step(degree_ - low_powers_.back());
    for (std::size_t position = degree_ + (degree_ - 2) / step * step;; position -= step) {
      // Everything above this step is already zero.
      const detail::Word high =
          detail::bits_at(product, position, 32) | detail::bits_at(product, position + 32, 32) << 32;
      if (high != 0) {
        detail::xor_bits_at(product, position, high);
        for (const std::size_t power : low_powers_)
          detail::xor_bits_at(product, position - degree_ + power, high);
      }
      if (position == degree_) break;
    }
    product.resize(zero_.size());
    return product;
  }

 private:
  mpz_class modulus_;
  std::size_t degree_;
  Element zero_;
  Element one_;
  std::vector<std::size_t> low_powers_;
};

}  // namespace parcurve
