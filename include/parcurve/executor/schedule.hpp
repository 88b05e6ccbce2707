#pragma once

#include <bit>
#include <deque>
#include <unordered_map>

#include "parcurve/executor/formula_graph.hpp"

namespace parcurve::detail {

inline constexpr std::size_t max_multipliers = 9;

/// Whether a product with a curve constant takes a multiplier, or is as free as an addition.
enum class Constants { free, counted };

/// A formula's products in levels. Those of one level depend only on earlier levels.
struct Schedule {
  FormulaGraph graph;
  std::vector<std::vector<std::size_t>> levels;
};

/// The fewest levels possible, by breadth-first search over the sets of finished products. It is never wrong
/// to fill a level, so only full ones are tried.
inline Schedule shortest_schedule(FormulaGraph graph, std::size_t multipliers, Constants constants) {
  using Set = std::uint64_t;
  if (multipliers == 0) throw std::invalid_argument("a schedule needs a multiplier");
  std::vector<std::size_t> products;
  std::vector<Set> needs;
  std::vector<Set> reached(graph.nodes.size());
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const Node::Kind kind = graph.nodes[i].kind;
    for (const std::size_t operand : graph.nodes[i].operands) reached[i] |= reached[operand];
    if (kind == Node::mul || kind == Node::sqr || kind == Node::inv ||
        (kind == Node::mul_constant && constants == Constants::counted)) {
      if (products.size() == 63) throw std::invalid_argument("a formula can have at most 63 products");
      needs.push_back(reached[i]);
      reached[i] |= Set{1} << products.size();
      products.push_back(i);
    }
  }

  const Set all = (Set{1} << products.size()) - 1;
  std::unordered_map<Set, Set> before{{0, 0}};
  for (std::deque<Set> open{0}; !before.contains(all); open.pop_front()) {
    const Set done = open.front();
    Set ready = 0;
    for (std::size_t i = 0; i < products.size(); ++i) {
      if ((needs[i] & ~done) == 0) ready |= Set{1} << i & ~done;
    }
    const int size = std::min(std::popcount(ready), static_cast<int>(multipliers));
    for (Set level = -ready & ready; level != 0; level = (level - ready) & ready) {
      if (std::popcount(level) == size && before.emplace(done | level, done).second)
        open.push_back(done | level);
    }
  }

  Schedule schedule{std::move(graph), {}};
  for (Set done = all; done != 0; done = before[done]) {
    auto& level = *schedule.levels.emplace(schedule.levels.begin());
    for (Set rest = done ^ before[done]; rest != 0; rest &= rest - 1)
      level.push_back(products[std::countr_zero(rest)]);
  }
  return schedule;
}

/// Takes the wide doubling only where it saves a level.
template <class Coordinates, class Form>
Schedule schedule_formula(const mpz_class& modulus, const Form& form, Operation operation,
                          std::size_t multipliers, Constants constants = Constants::counted) {
  const auto schedule = [&](bool wide) {
    return shortest_schedule(trace_formula<Coordinates>(modulus, form, operation, wide), multipliers,
                             constants);
  };
  Schedule plain = schedule(false);
  if (operation == Operation::add || operation == Operation::mixed_add) return plain;
  Schedule wide = schedule(true);
  return wide.levels.size() < plain.levels.size() ? wide : plain;
}

}  // namespace parcurve::detail
