#include "parcurve/research/formulas.hpp"
#include "web/calls.hpp"

namespace parcurve::web {
namespace {

Json described(const std::vector<research::FormulaLayout::Step>& steps) {
  Json all = Json::array();
  for (const auto& step : steps)
    all.push_back({{"name", step.name}, {"expression", step.expression}, {"uses", step.uses}});
  return all;
}

}  // namespace

Message lay_out_formula(const Message& request) {
  const std::size_t multipliers = request.number("multipliers", 1, research::max_multipliers);
  const research::FormulaLayout notation = research::lay_out_formula(
      {request.text("form"), request.text("coordinates"),
       std::string(research::operation_names[request.choice("op", research::operation_names)]), multipliers,
       request.flag("count_constants")});
  Json levels = Json::array();
  std::size_t idle = 0;
  for (const auto& level : notation.levels) {
    levels.push_back(described(level));
    idle += multipliers - level.size();
  }
  return {{{"cost", notation.cost.to_string()},
           {"inputs", notation.inputs},
           {"levels", levels},
           {"outputs", described(notation.outputs)},
           {"slots", multipliers * levels.size()},
           {"idle", idle}}};
}

}  // namespace parcurve::web
