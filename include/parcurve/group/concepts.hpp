#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "parcurve/group/point_table.hpp"

/// What the algorithms and strategies may ask of a group.
namespace parcurve {

/// Enough for every _vartime algorithm and every strategy. Each operation is right for equal, opposite and
/// infinite points, and several threads may call them at once.
///
/// - `from_affine` gives a Point back as it is. A group may take other types of point there, in `negate` and
///   as the second term of a sum; an algorithm then takes them too.
/// - `team_size` is how many threads one multiplication can use, usually 1.
template <class G>
concept PointGroup = std::semiregular<typename G::Point> && requires(const G& g, const typename G::Point& p) {
  { g.team_size() } -> std::convertible_to<std::size_t>;
  { g.infinity() } -> std::same_as<typename G::Point>;
  { g.from_affine(p) } -> std::convertible_to<typename G::Point>;
  { g.negate(p) } -> std::same_as<typename G::Point>;
  { g.twice(p) } -> std::same_as<typename G::Point>;
  { g.triple(p) } -> std::same_as<typename G::Point>;
  { g.add(p, p) } -> std::same_as<typename G::Point>;
  { g.add_vartime(p, p) } -> std::same_as<typename G::Point>;
};

/// Enough for `window`, `ladder` and `FixedBase` too, which are constant-time if these members are. A point
/// may hold several requests.
///
/// - `choose(bit)` calls `bit(request)` for each, and keeps the answers, 0 or 1, in a type of its own.
/// - `assign_if(choices, target, source)` copies the requests that were chosen.
template <class G>
concept SelectingGroup =
    PointGroup<G> && requires(const G& g, typename G::Point& target, const typename G::Point& p,
                              std::uint32_t (*bit)(std::size_t)) {
      { g.twice(p, Inputs::ordinary) } -> std::same_as<typename G::Point>;
      { g.add(p, p, Inputs::ordinary) } -> std::same_as<typename G::Point>;
      g.assign_if(g.choose(bit), target, p);
    };

}  // namespace parcurve
