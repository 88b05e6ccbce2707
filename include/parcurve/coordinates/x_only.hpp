#pragma once

#include "parcurve/curve/binary.hpp"
#include "parcurve/curve/montgomery.hpp"

namespace parcurve {

/// A point's x coordinate as X / Z. Z is zero for infinity.
template <class F>
struct XPoint {
  typename F::Element x;
  typename F::Element z;
};

namespace detail {

/// Sets q = p + q, whose difference has the given x, and p = 2p, or 2q where `swap` says so.
template <class F, class Form>
class LadderStep;

/// The step on a Montgomery curve. `a24` is (a - 2) / 4, as a Factor or anything with its `times_minus`.
template <class F>
void montgomery_ladder_step(const F& f, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                            const ChoiceOf<F>& swap, const auto& a24) {
  auto sum = term(f, p.x) + term(f, p.z);
  auto difference = term(f, p.x) - term(f, p.z);
  const auto other_sum = term(f, q.x) + term(f, q.z);
  const auto other_difference = term(f, q.x) - term(f, q.z);
  const auto u = other_difference * sum;
  const auto v = other_sum * difference;
  assign_if(f, swap, sum.value, other_sum.value);
  assign_if(f, swap, difference.value, other_difference.value);
  const auto ss = square(sum);
  const auto dd = square(difference);
  // A CPU looks only a few products ahead, so this order keeps each away from those that it waits for.
  const auto less = u - v;
  const auto more = u + v;
  const auto e = dd - ss;
  const auto gap = square(less);
  store_square(q.x, more);
  const auto t = a24.times_minus(e, ss);
  store_product(p.x, ss, dd);
  store_product(q.z, term(f, x), gap);
  store_product(p.z, e, t);
}

/// (a - 2) / 4 modulo an odd p.
inline mpz_class ladder_constant(const MontgomeryForm& form, const mpz_class& p) {
  mpz_class multiple_of_four = form.a - 2;
  while (mpz_divisible_2exp_p(multiple_of_four.get_mpz_t(), 2) == 0) multiple_of_four += p;
  return residue(multiple_of_four >> 2, p);
}

template <class F>
class LadderStep<F, MontgomeryForm> {
 public:
  LadderStep(const F& f, const MontgomeryForm& form) : a24_(f, ladder_constant(form, f.modulus())) {}

  void operator()(const F& f, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                  const ChoiceOf<F>& swap) const {
    montgomery_ladder_step(f, x, p, q, swap, a24_);
  }

 private:
  Factor<F> a24_;
};

template <class F>
class LadderStep<F, BinaryForm> {
 public:
  LadderStep(const F& f, const BinaryForm& form) : b_(f.from_integer(form.b)) {}

  void operator()(const F& f, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                  const ChoiceOf<F>& swap) const {
    const auto u = term(f, p.x) * term(f, q.z);
    const auto v = term(f, q.x) * term(f, p.z);
    assign_if(f, swap, p.x, q.x);
    assign_if(f, swap, p.z, q.z);
    const auto xx = square(term(f, p.x));
    const auto zz = square(term(f, p.z));
    q.z = element(square(u + v));
    q.x = element(term(f, x) * term(f, q.z) + u * v);
    p = {element(square(xx) + scaled(b_, square(zz))), element(xx * zz)};
  }

 private:
  ElementOf<F> b_;
};

}  // namespace detail
}  // namespace parcurve
