#pragma once

#include <gmpxx.h>

#include <utility>

#include "vectors.hpp"

/// Textbook affine arithmetic that shares nothing with parcurve. No sum may be infinite.
namespace released {

using Xy = std::pair<mpz_class, mpz_class>;

inline mpz_class number(const std::string& digits) { return mpz_class(digits, 16); }
inline mpz_class mod(const mpz_class& a, const mpz_class& p) { return (a % p + p) % p; }
inline mpz_class over(const mpz_class& a, mpz_class b, const mpz_class& p) {
  mpz_invert(b.get_mpz_t(), b.get_mpz_t(), p.get_mpz_t());
  return mod(a * b, p);
}

/// b y^2 = x^3 + a2 x^2 + a4 x + a6, with the a6 that puts g on it.
struct PlainCubic {
  mpz_class p, b, a2, a4;
  Xy g;

  Xy add(const Xy& u, const Xy& v) const {
    const auto& [x, y] = u;
    const mpz_class m =
        u == v ? over(3 * x * x + 2 * a2 * x + a4, 2 * b * y, p) : over(v.second - y, v.first - x, p);
    const mpz_class x3 = mod(b * m * m - a2 - x - v.first, p);
    return {x3, mod(m * (x - x3) - y, p)};
  }
};

struct PlainEdwards {
  mpz_class p, a, d;
  Xy g;

  Xy add(const Xy& u, const Xy& v) const {
    const mpz_class xx = u.first * v.first;
    const mpz_class yy = u.second * v.second;
    return {over(u.first * v.second + u.second * v.first, 1 + d * xx * yy, p),
            over(yy - a * xx, 1 - d * xx * yy, p)};
  }
};

/// y^2 + x y = x^3 + a x^2 + b modulo the polynomial p, with the b that puts g on it.
struct PlainBinary {
  mpz_class p, a;
  Xy g;

  static long degree(const mpz_class& u) { return static_cast<long>(mpz_sizeinbase(u.get_mpz_t(), 2)) - 1; }

  mpz_class mul(mpz_class u, mpz_class v) const {
    mpz_class product = 0;
    for (; v != 0; v >>= 1) {
      if (v % 2 == 1) product ^= u;
      u <<= 1;
      if (degree(u) == degree(p)) u ^= p;
    }
    return product;
  }

  mpz_class inv(const mpz_class& element) const {
    Xy u{element, 1};
    for (Xy v{p, 0}; u.first != 1;) {
      if (degree(u.first) < degree(v.first)) u.swap(v);
      const long shift = degree(u.first) - degree(v.first);
      u.first ^= v.first << shift;
      u.second ^= v.second << shift;
    }
    return u.second;
  }

  Xy add(const Xy& u, const Xy& v) const {
    const auto& [x, y] = u;
    const mpz_class m = u == v ? mpz_class(x ^ mul(y, inv(x))) : mul(y ^ v.second, inv(x ^ v.first));
    const mpz_class x3 = mul(m, m) ^ m ^ x ^ v.first ^ a;
    return {x3, mul(m, x ^ x3) ^ x3 ^ y};
  }
};

/// k g, for k > 0.
template <class Plain>
Xy times(const Plain& curve, unsigned long k) {
  if (k == 1) return curve.g;
  const Xy half = times(curve, k / 2);
  const Xy even = curve.add(half, half);
  return k % 2 == 0 ? even : curve.add(even, curve.g);
}

inline PlainCubic p256() { return {number(hex::p), 1, 0, -3, {number(hex::gx), number(hex::gy)}}; }

/// SEC 2's sect163k1, whose b is 1.
inline PlainBinary k163() {
  return {(mpz_class(1) << 163) + 0xc9,
          1,
          {number("2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"),
           number("289070fb05d38ff58321f2e800536d538ccdaa3d9")}};
}

/// The affine coordinates of a point of one of parcurve's groups.
template <class G>
Xy xy_of(const G& group, const typename G::Point& point) {
  const auto affine = group.to_affine(point);
  return {group.field().to_integer(affine.x), group.field().to_integer(affine.y)};
}

}  // namespace released
