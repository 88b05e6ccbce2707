#pragma once

#include "parcurve/coordinates/x_only.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

namespace detail {

template <class F, class Step>
XPoint<F> climb_ladder(const F& f, const Scalars& k, const ElementOf<F>& x, const Step& step) {
  const auto choose = [&](auto bit) {
    return ChoiceOf<F>::from_lanes([&](std::size_t lane) { return bit(k[lane]); });
  };
  XPoint<F> p{f.one(), f.zero()};
  XPoint<F> q{x, f.one()};
  for (std::size_t bit = k.width(); bit-- > 0;) {
    step(f, x, p, q, choose([&](const Scalar& s) { return s.bits(bit) ^ s.bits(bit + 1); }));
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
  return detail::climb_ladder(f, k, x, detail::LadderStep<F, MontgomeryForm>(f, form));
}

/// The same on a binary curve: 5M + 5S + 1D a bit (López and Dahab, "Fast multiplication on elliptic curves
/// over GF(2^m) without precomputation", 1999).
template <Field F>
XPoint<F> x_ladder(const F& f, const BinaryForm& form, const Scalars& k, const typename F::Element& x) {
  return detail::climb_ladder(f, k, x, detail::LadderStep<F, BinaryForm>(f, form));
}

}  // namespace parcurve
