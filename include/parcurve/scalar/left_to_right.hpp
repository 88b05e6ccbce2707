#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

/// k P by doubling and adding from the top bit. An affine P gets mixed additions.
template <PointGroup G, class P>
typename G::Point left_to_right_vartime(const G& group, const Scalar& k, const P& p) {
  return detail::on_team(group, [&] {
    if (k.length_vartime() == 0) return group.infinity();
    typename G::Point sum = group.from_affine(p);
    for (std::size_t bit = k.length_vartime() - 1; bit-- > 0;) {
      sum = group.twice(sum);
      if (k.bits(bit) != 0) sum = group.add_vartime(sum, p);
    }
    return sum;
  });
}

}  // namespace parcurve
