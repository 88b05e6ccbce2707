#pragma once

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "parcurve/executor/schedule.hpp"
#include "parcurve/research/formulas.hpp"

/// Levels of additions, which a Schedule takes to be free.
namespace parcurve::detail {

/// Whether a node adds or subtracts two values of which neither is a multiple of the other.
inline bool needs_an_adder(const FormulaGraph& graph, const Node& node) {
  if (node.kind != Node::add && node.kind != Node::sub) return false;
  const auto left = graph.as_sum(node.operands[0]);
  const auto right = graph.as_sum(node.operands[1]);
  return !std::ranges::equal(left, right, [&](const auto& a, const auto& b) {
    return a.first == b.first && a.second * right.begin()->second == b.second * left.begin()->second;
  });
}

/// A formula's scheduled products and its additions, as bits of a set.
struct FormulaSteps {
  using Set = std::uint64_t;

  explicit FormulaSteps(const Schedule& schedule) {
    const FormulaGraph& graph = schedule.graph;
    std::set<std::size_t> scheduled;
    for (const auto& level : schedule.levels) scheduled.insert(level.begin(), level.end());
    std::vector<Set> reached(graph.nodes.size());
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
      for (const std::size_t operand : graph.nodes[i].operands) reached[i] |= reached[operand];
      if (!scheduled.contains(i) && !needs_an_adder(graph, graph.nodes[i])) continue;
      if (needs.size() == 64) throw std::invalid_argument("a formula can have at most 64 steps");
      const Set step = Set{1} << needs.size();
      (scheduled.contains(i) ? products : additions) |= step;
      needs.push_back(reached[i]);
      reached[i] |= step;
    }
  }

  Set ready_after(Set done) const {
    Set ready = 0;
    for (std::size_t i = 0; i < needs.size(); ++i) {
      if ((needs[i] & ~done) == 0) ready |= Set{1} << i;
    }
    return ready & ~done;
  }

  Set products = 0;
  Set additions = 0;
  /// The steps that each must wait for.
  std::vector<Set> needs;
};

/// Dijkstra's search over the sets of finished steps, by levels of products and then by levels of additions.
/// It is never wrong to fill a level, so only full ones are tried.
inline research::AdditionCounts count_additions(const Schedule& schedule, std::size_t multipliers,
                                                std::size_t adders) {
  using Set = FormulaSteps::Set;
  const FormulaSteps steps(schedule);
  std::set<std::tuple<std::size_t, std::size_t, Set>> open{{0, 0, 0}};
  for (std::unordered_set<Set> seen;;) {
    const auto [product_levels, addition_levels, done] = open.extract(open.begin()).value();
    if (done == (steps.products | steps.additions))
      return {static_cast<std::size_t>(std::popcount(steps.additions)), addition_levels};
    if (!seen.insert(done).second) continue;
    for (const bool adding : {false, true}) {
      const Set ready = steps.ready_after(done) & (adding ? steps.additions : steps.products);
      const auto size =
          static_cast<int>(std::min<std::size_t>(std::popcount(ready), adding ? adders : multipliers));
      for (Set level = -ready & ready; level != 0; level = (level - ready) & ready) {
        if (std::popcount(level) == size)
          open.emplace(product_levels + (adding ? 0 : 1), addition_levels + (adding ? 1 : 0), done | level);
      }
    }
  }
}

}  // namespace parcurve::detail
