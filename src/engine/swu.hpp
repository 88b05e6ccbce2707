#pragma once

#include "parcurve/curve/point.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/field/square_root.hpp"
#include "parcurve/support/bytes.hpp"

namespace parcurve::detail {

/// The constants of RFC 9380's simplified SWU map for one curve.
struct SwuParameters {
  /// The curve that the map reaches, with a and b not zero.
  mpz_class a, b;
  mpz_class z;
  /// If that is not the wanted curve, the x of the kernel of the 3-isogeny that leads on to it; else zero.
  mpz_class kernel_x;
  /// The uniform bytes for one field element.
  std::size_t element_size;
};

/// Uniform bytes to points, in constant time.
template <class F>
class SwuMap {
  using Element = ElementOf<F>;

 public:
  SwuMap(const F& f, const SwuParameters& c)
      : f_(f), c_(c), root_(f), a_(f.from_integer(c.a)), b_(f.from_integer(c.b)), z_(f.from_integer(c.z)) {}

  /// One point for each request, from the bytes at `stride` times its number. They must cover whole lanes.
  SecretVector<Triple<F>> operator()(const std::uint8_t* bytes, std::size_t stride,
                                     std::size_t members) const {
    const std::size_t piece = std::max<std::size_t>((bit_length(f_.modulus()) - 1) / 8, 1);
    const Element radix = f_.from_integer(power_of_two(8 * piece));
    SecretVector<Triple<F>> points(members);
    SecretVector<Element> inverses(members);
    for (std::size_t i = 0; i < members; ++i) {
      auto& [zuu, u, unused] = points[i];
      u = reduced(bytes + i * F::lanes * stride, stride, piece, radix);
      zuu = f_.mul(z_, f_.sqr(u));
      inverses[i] = f_.add(f_.sqr(zuu), zuu);
    }
    invert_all(f_, inverses, f_.one());

    const Element scale = fraction(-c_.b, c_.a);
    const Element exceptional_x = fraction(c_.b, c_.a * c_.z);
    const bool three_mod_four = test_bit(f_.modulus(), 1);
    const Element root_of_minus_z = root_(f_, negated(f_, z_));
    for (std::size_t i = 0; i < members; ++i) {
      const auto [zuu, u, unused] = points[i];
      Element x = f_.mul(scale, f_.add(inverses[i], f_.one()));
      assign_if(f_, f_.is_zero(inverses[i]), x, exceptional_x);
      const Element y_squared = right_side(x);
      Element y = root_(f_, y_squared);
      // If that x is not on the curve, Z u^2 x is. For p = 3 mod 4 the failed root is that of -y^2, and gives
      // its y.
      const auto other = ~equal(f_, f_.sqr(y), y_squared);
      assign_if(f_, other, x, f_.mul(zuu, x));
      assign_if(
          f_, other, y,
          three_mod_four ? f_.mul(f_.mul(y, root_of_minus_z), f_.mul(zuu, u)) : root_(f_, right_side(x)));
      assign_if(f_, is_odd(u) ^ is_odd(y), y, negated(f_, y));
      points[i] = {x, y, f_.one()};
    }
    if (c_.kernel_x != 0) apply_isogeny(points);
    return points;
  }

 private:
  Element fraction(const mpz_class& numerator, const mpz_class& denominator) const {
    return f_.from_integer(numerator * inverse_vartime(denominator, f_.modulus()));
  }
  Element right_side(const Element& x) const { return f_.add(f_.mul(f_.add(f_.sqr(x), a_), x), b_); }

  /// Horner's rule on pieces that are below p.
  Element reduced(const std::uint8_t* bytes, std::size_t stride, std::size_t piece,
                  const Element& radix) const {
    SecretVector<Word> words(F::lanes * f_.words());
    Element value = f_.zero();
    for (std::size_t begin = 0, end = (c_.element_size - 1) % piece + 1; begin < c_.element_size;
         begin = end, end += piece) {
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        read_big_endian({bytes + lane * stride + begin, end - begin},
                        std::span(words).subspan(lane * f_.words(), f_.words()));
      }
      value = f_.add(f_.mul(value, radix), f_.from_words(words));
    }
    return value;
  }

  ChoiceOf<F> is_odd(const Element& a) const {
    SecretVector<Word> words(F::lanes * f_.words());
    f_.to_words(a, words);
    return ChoiceOf<F>::from_lanes([&](std::size_t lane) { return words[lane * f_.words()] & 1; });
  }

  /// Vélu's formulas, then (x, y) -> (x / 9, y / 27).
  void apply_isogeny(SecretVector<Triple<F>>& points) const {
    const Element x0 = f_.from_integer(c_.kernel_x);
    const Element v = f_.from_integer(6 * c_.kernel_x * c_.kernel_x + 2 * c_.a);
    const Element u = f_.mul(f_.from_integer(4), right_side(x0));
    const Element ninth = fraction(1, 9);
    const Element twenty_seventh = fraction(1, 27);
    SecretVector<Element> inverses;
    for (const auto& p : points) inverses.push_back(f_.sub(p[0], x0));
    invert_all(f_, inverses, f_.one());
    for (std::size_t i = 0; i < points.size(); ++i) {
      auto& [x, y, z] = points[i];
      const Element& t = inverses[i];
      const Element ut = f_.mul(u, t);
      const Element sum = f_.add(v, ut);
      x = f_.mul(f_.add(x, f_.mul(t, sum)), ninth);
      y = f_.mul(f_.mul(y, f_.sub(f_.one(), f_.mul(f_.sqr(t), f_.add(sum, ut)))), twenty_seventh);
      assign_if(f_, f_.is_zero(t), z, f_.zero());
    }
  }

  const F& f_;
  const SwuParameters& c_;
  SquareRoot<F> root_;
  Element a_, b_, z_;
};

}  // namespace parcurve::detail
