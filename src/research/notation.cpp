#include <algorithm>
#include <cctype>
#include <map>

#include "parcurve/research/formulas.hpp"
#include "research/addition_levels.hpp"
#include "research/schedules.hpp"

namespace parcurve::research {
namespace {

/// A schedule in words: inputs are X1, Y1 and so on, and the scheduled products are M1, M2 and so on.
class Notation : public FormulaLayout {
 public:
  explicit Notation(const detail::Schedule& schedule) : graph_(schedule.graph) {
    const std::size_t size = graph_.outputs.size();
    for (std::size_t i = 0; i < graph_.inputs; ++i)
      names_[i] = inputs.emplace_back("XYZT"[i % size] + std::to_string(1 + i / size));
    for (const auto& products : schedule.levels) {
      levels.emplace_back();
      for (const std::size_t product : products) {
        levels.back().push_back(step("M" + std::to_string(names_.size() - graph_.inputs + 1), product));
        names_[product] = levels.back().back().name;
      }
    }
    for (std::size_t i = 0; i < size; ++i)
      outputs.push_back(step("XYZT"[i] + std::string("3"), graph_.outputs[i]));
  }

 private:
  using Node = detail::Node;

  Step step(const std::string& name, std::size_t node) {
    uses_.clear();
    const std::string expression = sum(node);
    return {name, expression, uses_};
  }

  std::string sum(std::size_t node) {
    std::string added;
    std::string subtracted;
    for (const auto& [term, factor] : graph_.as_sum(node)) {
      const std::string text =
          (std::abs(factor) == 1 ? "" : std::to_string(std::abs(factor)) + "*") + single(term);
      (factor < 0 ? subtracted : added) += (factor < 0 ? " - " : added.empty() ? "" : " + ") + text;
    }
    return (added.empty() ? "0" : added) + subtracted;
  }

  std::string factor(std::size_t node) {
    const auto terms = graph_.as_sum(node);
    return terms.size() == 1 && terms.begin()->second == 1 ? sum(node) : "(" + sum(node) + ")";
  }

  std::string single(std::size_t index) {
    if (names_.contains(index)) return *uses_.insert(names_[index]).first;
    const Node& node = graph_.nodes[index];
    if (node.kind == Node::constant) return constant(node.value);
    if (node.kind == Node::sqr) return factor(node.operands[0]) + "^2";
    if (node.kind == Node::inv) return "1/" + factor(node.operands[0]);
    // A choice between outcomes shows as its ordinary one.
    if (node.kind == Node::where_zero) return sum(node.operands[2]);
    return factor(node.operands[0]) + "*" + factor(node.operands[1]);
  }

  /// Any other constant derived from the coefficients is c.
  static std::string constant(const mpz_class& value) {
    if (value == detail::general_a) return "a";
    if (value == 3 * detail::general_a) return "3a";
    if (value == detail::general_b) return "b";
    return value <= 1 ? value.get_str() : "c";
  }

  const detail::FormulaGraph& graph_;
  std::map<std::size_t, std::string> names_;
  std::set<std::string> uses_;
};

std::string_view own_name(std::string_view form) { return form == "3dik" ? "tripling" : form; }

detail::Schedule schedule_of(const FormulaChoice& choice) {
  static_assert(max_multipliers == detail::max_multipliers);
  const auto* operation = std::ranges::find(operation_names, choice.operation);
  if (operation == operation_names.end() || choice.multipliers < 1 || choice.multipliers > max_multipliers)
    throw std::invalid_argument("a formula is double, add, mixed-add or triple, on 1 to 9 multipliers");
  return detail::schedule_named(
      own_name(choice.form), choice.coordinates, detail::Operation(operation - operation_names.begin()),
      choice.multipliers, choice.count_constants ? detail::Constants::counted : detail::Constants::free);
}

}  // namespace

FormulaLayout lay_out_formula(const FormulaChoice& choice) {
  const detail::Schedule schedule = schedule_of(choice);
  Notation notation(schedule);
  return {std::move(notation.inputs), std::move(notation.levels), std::move(notation.outputs),
          schedule.graph.cost()};
}

std::string form_title(std::string_view form) {
  std::string title(own_name(form) == "tripling" ? "tripling-oriented (3DIK)" : form);
  if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

AdditionCounts count_additions(const FormulaChoice& choice, std::size_t adders) {
  if (adders == 0) throw std::invalid_argument("a schedule of additions needs an adder");
  return detail::count_additions(schedule_of(choice), choice.multipliers, adders);
}

}  // namespace parcurve::research
