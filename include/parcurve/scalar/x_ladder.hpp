#pragma once

#include "parcurve/curve/binary.hpp"
#include "parcurve/curve/montgomery.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

/// A point's x coordinate as X / Z. Z is zero for infinity.
template <class F>
struct XPoint {
  typename F::Element x;
  typename F::Element z;
};

namespace detail {

/// step(p, q, swap) sets q = p + q, whose difference has the given x, and p = 2p, or 2q where `swap` says so.
template <class F, class Step>
XPoint<F> climb_ladder(const F& f, const Scalars& k, const ElementOf<F>& x, Step step) {
  const auto choose = [&](auto bit) {
    return ChoiceOf<F>::from_lanes([&](std::size_t lane) { return bit(k[lane]); });
  };
  XPoint<F> p{f.one(), f.zero()};
  XPoint<F> q{x, f.one()};
  for (std::size_t bit = k.width(); bit-- > 0;) {
    step(p, q, choose([&](const Scalar& s) { return s.bits(bit) ^ s.bits(bit + 1); }));
  }
  // x = 0 has order 2, and as a difference it can turn the sum into (0 : 0).
  const auto order_two = f.is_zero(x);
  assign_if(f, order_two, p.x, f.one());
  assign_if(f, order_two, p.z, f.zero());
  assign_if(f, order_two, q.x, f.zero());
  assign_if(f, order_two, q.z, f.one());
  const auto odd = choose([](const Scalar& s) { return s.bits(0); });
  assign_if(f, odd, p.x, q.x);
  assign_if(f, odd, p.z, q.z);
  return p;
}

}  // namespace detail

/// The x of k P from the x of P, on the curve or its twist: 5M + 4S + 1D a bit (Montgomery, "Speeding the
/// Pollard and elliptic curve methods of factorization", 1987). Constant time if the field is.
template <Field F>
XPoint<F> x_ladder(const F& f, const MontgomeryForm& form, const Scalars& k, const typename F::Element& x) {
  using detail::term;
  const detail::Factor a24(
      f, detail::residue((form.a - 2) * detail::inverse_vartime(4, f.modulus()), f.modulus()));
  return detail::climb_ladder(f, k, x, [&](XPoint<F>& p, XPoint<F>& q, const Choice<F::lanes>& swap) {
    auto sum = term(f, p.x) + term(f, p.z);
    auto difference = term(f, p.x) - term(f, p.z);
    const auto other_sum = term(f, q.x) + term(f, q.z);
    const auto other_difference = term(f, q.x) - term(f, q.z);
    const auto u = other_difference * sum;
    const auto v = other_sum * difference;
    detail::assign_if(f, swap, sum.value, other_sum.value);
    detail::assign_if(f, swap, difference.value, other_difference.value);
    const auto ss = square(sum);
    const auto dd = square(difference);
    const auto e = dd - ss;
    const auto gap = square(u - v);
    const auto t = a24.times_minus(e, ss);
    store_square(q.x, u + v);
    store_product(q.z, term(f, x), gap);
    store_product(p.x, ss, dd);
    store_product(p.z, e, t);
  });
}

/// The same on a binary curve: 5M + 5S + 1D a bit (López and Dahab, "Fast multiplication on elliptic curves
/// over GF(2^m) without precomputation", 1999).
template <Field F>
XPoint<F> x_ladder(const F& f, const BinaryForm& form, const Scalars& k, const typename F::Element& x) {
  using detail::term;
  const auto b = f.from_integer(form.b);
  return detail::climb_ladder(f, k, x, [&](XPoint<F>& p, XPoint<F>& q, const Choice<F::lanes>& swap) {
    const auto u = term(f, p.x) * term(f, q.z);
    const auto v = term(f, q.x) * term(f, p.z);
    detail::assign_if(f, swap, p.x, q.x);
    detail::assign_if(f, swap, p.z, q.z);
    const auto xx = square(term(f, p.x));
    const auto zz = square(term(f, p.z));
    q.z = element(square(u + v));
    q.x = element(term(f, x) * term(f, q.z) + u * v);
    p = {element(square(xx) + scaled(b, square(zz))), element(xx * zz)};
  });
}

}  // namespace parcurve
