#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "parcurve/field/counting_field.hpp"
#include "parcurve/support/export.hpp"

/// The costs and schedules of formulas and strategies, by name. It needs a build with
/// PARCURVE_BUILD_RESEARCH.
namespace parcurve::research {

inline constexpr std::array<std::string_view, 4> operation_names{"double", "add", "mixed-add", "triple"};
inline constexpr std::size_t max_multipliers = 9;

struct FormulaChoice {
  /// The form "tripling" is also "3dik", as in the papers.
  std::string form;
  std::string coordinates;
  std::string operation;
  /// How many products run at once.
  std::size_t multipliers = 4;
  /// Whether a product by one of the curve's constants takes a multiplier too.
  bool count_constants = false;
};

/// A formula on a curve with general coefficients, in the fewest levels. A *level* is products that run at
/// once.
struct FormulaLayout {
  /// Such as M5, "(2*M1)^2" and {M1}.
  struct Step {
    std::string name;
    std::string expression;
    std::set<std::string> uses;
  };

  std::vector<std::string> inputs;
  std::vector<std::vector<Step>> levels;
  std::vector<Step> outputs;
  OperationCounts cost;
};

/// Throws std::invalid_argument, naming the coordinate systems that the form has, if it lacks this one.
PARCURVE_API FormulaLayout lay_out_formula(const FormulaChoice& choice);

/// The same as an SVG file: a row for each level, a column for each multiplier, and an arrow from each value
/// to each of its uses. It throws as lay_out_formula does.
PARCURVE_API std::string draw_formula(const FormulaChoice& choice);

/// A form's name in prose, such as "Tripling-oriented (3DIK)".
PARCURVE_API std::string form_title(std::string_view form);

/// An addition here is a sum or difference of two values. As in the papers, a small integer factor is free.
struct AdditionCounts {
  std::size_t additions;
  std::size_t levels;
};

/// The additions of the formula that lay_out_formula gives, and the fewest levels that they take on this many
/// adders while the products keep their fewest levels. A level holds products or additions, never both.
/// Throws std::invalid_argument as lay_out_formula does, or if there is no adder.
PARCURVE_API AdditionCounts count_additions(const FormulaChoice& choice, std::size_t adders);

/// The critical path, in doublings, of a strategy on seeded random scalars with the binary method, counted by
/// a CountingGroup with an addition as two doublings.
PARCURVE_API double counted_critical_path(std::string_view strategy, std::size_t bits, std::size_t requests,
                                          std::size_t threads);

}  // namespace parcurve::research
