#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/signed_digits.hpp"

namespace parcurve {

/// k P from the top digit of k's non-adjacent form, in which a third of the digits are 1 or -1.
template <PointGroup G, class P>
typename G::Point naf_vartime(const G& group, const Scalar& k, const P& p) {
  return detail::on_team(group, [&] {
    const detail::SignedDigits digits = detail::naf_digits_vartime(k, 2);
    if (digits.empty()) return group.infinity();
    const P minus_p = group.negate(p);
    typename G::Point sum = group.from_affine(p);
    for (std::size_t i = digits.size() - 1; i-- > 0;) {
      sum = group.twice(sum);
      if (digits[i] != 0) sum = group.add_vartime(sum, digits[i] > 0 ? p : minus_p);
    }
    return sum;
  });
}

}  // namespace parcurve
