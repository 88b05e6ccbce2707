#pragma once

#include "parcurve/executor/team.hpp"
#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/scalar.hpp"

namespace parcurve {

/// k P by Montgomery's ladder: one addition and one doubling for each bit of k's width. Constant time if the
/// group's field is.
template <SelectingGroup G, class P>
typename G::Point ladder(const G& group, const Scalars& k, const P& p) {
  return detail::on_team(group, [&] {
    // The pair is m P and (m + 1) P for the bits m so far, with the one just doubled first.
    auto doubled = group.infinity();
    typename G::Point other = group.from_affine(p);
    for (std::size_t bit = k.width(); bit-- > 0;) {
      const auto changed =
          group.choose([&](std::size_t request) { return k[request].bits(bit) ^ k[request].bits(bit + 1); });
      auto sum = group.add(doubled, other);
      group.assign_if(changed, doubled, other);
      doubled = group.twice(doubled);
      other = std::move(sum);
    }
    group.assign_if(group.choose([&](std::size_t request) { return k[request].bits(0); }), doubled, other);
    return doubled;
  });
}

}  // namespace parcurve
