#pragma once

#include <array>
#include <optional>
#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::test {

/// Nothing stands for the neutral element.
using Xy = std::optional<std::pair<mpz_class, mpz_class>>;

Bytes bytes_of(const mpz_class& n, std::size_t size);
mpz_class integer_of(ByteView bytes);

/// The textbook affine group law on plain integers. It shares no arithmetic with the library.
class Reference {
 public:
  explicit Reference(CurveParameters parameters) : curve(std::move(parameters)) {}

  /// Fills in the generator, order and cofactor of a tiny curve by trying every point.
  static Reference tiny(const std::string& form, int modulus, int a, int b);

  bool contains(const mpz_class& x, const mpz_class& y) const;
  Xy generator() const { return std::pair{curve.gx, curve.gy}; }
  Xy negate(const Xy& p) const;
  Xy add(const Xy& p, const Xy& q) const;
  Xy multiply(const mpz_class& k, const Xy& p) const;
  /// For tiny curves. The neutral element is first.
  std::vector<Xy> all_points() const;
  Bytes encode(const Xy& p, PointFormat format = PointFormat::compressed) const;

  mpz_class plus(const mpz_class& a, const mpz_class& b) const;
  mpz_class minus(const mpz_class& a, const mpz_class& b) const;
  mpz_class times(const mpz_class& a, const mpz_class& b) const;
  mpz_class over(const mpz_class& a, const mpz_class& b) const;

  CurveParameters curve;

 private:
  bool is(const char* form) const { return curve.form == form; }
  mpz_class field_size() const;
  /// b, a2, a4 and a6 of a cubic.
  std::array<mpz_class, 4> cubic() const;
};

}  // namespace parcurve::test
