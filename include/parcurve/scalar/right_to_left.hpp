#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/signed_digits.hpp"

namespace parcurve {

namespace detail {

/// Doubles P again and again, and calls emit(digit[i] 2^i P) for each digit that is 1 or -1.
template <class G, class Emit>
void emit_doublings_vartime(const G& group, const SignedDigits& digits, typename G::Point power, Emit emit) {
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0) power = group.twice(power);
    if (digits[i] != 0) emit(digits[i] > 0 ? power : group.negate(power));
  }
}

template <class G>
typename G::Point sum_doublings_vartime(const G& group, const SignedDigits& digits,
                                        const typename G::Point& p) {
  auto sum = group.infinity();
  emit_doublings_vartime(group, digits, p,
                         [&](const typename G::Point& term) { sum = group.add_vartime(sum, term); });
  return sum;
}

}  // namespace detail

/// k P as the sum of 2^i P over the bits of k that are set, from the lowest.
template <PointGroup G, class P>
typename G::Point right_to_left_vartime(const G& group, const Scalar& k, const P& p) {
  return detail::on_team(group, [&] {
    return detail::sum_doublings_vartime(group, detail::binary_digits_vartime(k), group.from_affine(p));
  });
}

}  // namespace parcurve
