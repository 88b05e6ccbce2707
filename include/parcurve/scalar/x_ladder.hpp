#pragma once

#include "parcurve/coordinates/x_only.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

namespace detail {

/// For each bit from the top, whether it differs from the one above.
template <class F>
SecretVector<ChoiceOf<F>> ladder_swaps(const Scalars& k) {
  SecretVector<ChoiceOf<F>> swaps(k.width());
  constexpr std::size_t run = 31;
  for (std::size_t first = 0; first < k.width(); first += run) {
    std::array<std::uint32_t, F::lanes> changes;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      const std::uint32_t bits = k[lane].bits(first, run + 1);
      changes[lane] = bits ^ (bits >> 1);
    }
    for (std::size_t bit = 0; bit < std::min(run, k.width() - first); ++bit)
      swaps[k.width() - 1 - first - bit] = ChoiceMasks::at_bit(changes, bit);
  }
  return swaps;
}

template <class F, class Form>
void take_ladder_steps(const F& f, const Form& form, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                       std::span<const ChoiceOf<F>> swaps) {
  const LadderStep<F, Form> step(f, form);
  for (const ChoiceOf<F>& swap : swaps) step(f, x, p, q, swap);
}

template <class F, class Form = MontgomeryForm>
using TakeLadderSteps = void(const F&, const Form&, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                             std::span<const ChoiceOf<F>> swaps);

/// A field that has one kernel for all the steps specialises this.
template <class F, class Form>
struct LadderSteps {
  static constexpr auto take = take_ladder_steps<F, Form>;
};

template <class F, class Form>
XPoint<F> climb_ladder(const F& f, const Form& form, const Scalars& k, const ElementOf<F>& x,
                       TakeLadderSteps<F, Form>* take_steps = LadderSteps<F, Form>::take) {
  XPoint<F> p{f.one(), f.zero()};
  XPoint<F> q{x, f.one()};
  take_steps(f, form, x, p, q, ladder_swaps<F>(k));
  // x = 0 has order 2, and as a difference it can turn the sum into (0 : 0).
  const auto order_two = f.is_zero(x);
  assign_if(f, order_two, p.x, f.one());
  assign_if(f, order_two, p.z, f.zero());
  assign_if(f, order_two, q.x, f.zero());
  assign_if(f, order_two, q.z, f.one());
  const auto odd = ChoiceOf<F>::from_lanes([&](std::size_t lane) { return k[lane].bits(0); });
  assign_if(f, odd, p.x, q.x);
  assign_if(f, odd, p.z, q.z);
  return p;
}

}  // namespace detail

/// The x of k P from the x of P, on the curve or its twist: 5M + 4S + 1D a bit (Montgomery, "Speeding the
/// Pollard and elliptic curve methods of factorization", 1987). Constant time if the field is.
template <Field F>
XPoint<F> x_ladder(const F& f, const MontgomeryForm& form, const Scalars& k, const typename F::Element& x) {
  return detail::climb_ladder(f, form, k, x);
}

/// The same on a binary curve: 5M + 5S + 1D a bit (López and Dahab, "Fast multiplication on elliptic curves
/// over GF(2^m) without precomputation", 1999).
template <Field F>
XPoint<F> x_ladder(const F& f, const BinaryForm& form, const Scalars& k, const typename F::Element& x) {
  return detail::climb_ladder(f, form, k, x);
}

}  // namespace parcurve
