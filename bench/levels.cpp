// The counted part of the family point/: a formula's levels of products and of additions on k multipliers.
#include "parcurve/research/formulas.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

/// The adders that Alkhatib's Tables 1 and 2 give to each design.
std::size_t adders_for(const research::FormulaChoice& choice) {
  if (choice.multipliers == 1) return 1;
  return choice.operation == "add" && choice.multipliers >= 4 ? 3 : 2;
}

benchmark::UserCounters levels_of(research::FormulaChoice choice) {
  const std::size_t levels = research::lay_out_formula(choice).levels.size();
  const research::AdditionCounts added = research::count_additions(choice, adders_for(choice));
  choice.count_constants = true;
  return {{"levels", double(levels)},
          {"levels_with_constants", double(research::lay_out_formula(choice).levels.size())},
          {"adders", double(adders_for(choice))},
          {"additions", double(added.additions)},
          {"addition_levels", double(added.levels)}};
}

void add_levels(Suite& suite, const char* form, const char* coordinates, const Sizes& multipliers) {
  for (const char* operation : {"double", "add"}) {
    for (const std::size_t k : multipliers) {
      suite.add({"point", form, coordinates, operation, labelled("k", k), "counted"},
                [=] { return timed(1, [] { return 0; }, levels_of({form, coordinates, operation, k})); });
    }
  }
}

}  // namespace

void add_level_counts(Suite& suite) {
  if (suite.custom()) return;
  for (const char* form : {"weierstrass", "montgomery"})
    add_levels(suite, form, "homogeneous", {1, 2, 3, 4, 5});
  for (const char* coordinates : {"homogeneous", "lopez-dahab", "jacobian", "xyzz"})
    add_levels(suite, "tripling", coordinates, {1, 4});
}

}  // namespace parcurve::bench
