#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

/// k P by a chain of doublings and triplings, which suits the cheap tripling of 3DIK curves. It divides k by
/// 2 and 3 while it can, and otherwise steps to the neighbour that both divide.
template <PointGroup G, class P>
typename G::Point double_base_vartime(const G& group, const Scalar& k, const P& p) {
  // 2 and 3 multiply; 1 and -1 add.
  std::vector<int> steps;
  mpz_class rest = k.to_integer_vartime();
  if (rest == 0) return group.infinity();
  while (rest != 1) {
    const auto residue = mpz_fdiv_ui(rest.get_mpz_t(), 6);
    const int step = residue % 2 == 0 ? 2 : residue == 3 ? 3 : residue == 1 ? 1 : -1;
    rest = step > 1 ? mpz_class(rest / step) : mpz_class(rest - step);
    steps.push_back(step);
  }
  return detail::on_team(group, [&] {
    const P minus_p = group.negate(p);
    typename G::Point sum = group.from_affine(p);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      sum = *step == 2   ? group.twice(sum)
            : *step == 3 ? group.triple(sum)
                         : group.add_vartime(sum, *step > 0 ? p : minus_p);
    }
    return sum;
  });
}

}  // namespace parcurve
