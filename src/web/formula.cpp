#include "cli/commands/formula_notation.hpp"
#include "web/calls.hpp"

namespace parcurve::web {
namespace {

Json described(const std::vector<cli::Notation::Step>& steps) {
  Json all = Json::array();
  for (const auto& step : steps)
    all.push_back({{"name", step.name}, {"expression", step.expression}, {"uses", step.uses}});
  return all;
}

}  // namespace

Message lay_out_formula(const Message& request) {
  const std::size_t multipliers = request.number("multipliers", 1, detail::max_multipliers);
  const auto schedule = detail::schedule_named(
      request.text("form"), request.text("coordinates"),
      detail::Operation(request.choice("op", cli::operation_names)), multipliers,
      request.flag("count_constants") ? detail::Constants::counted : detail::Constants::free);
  const cli::Notation notation(schedule);
  Json levels = Json::array();
  std::size_t idle = 0;
  for (const auto& level : notation.levels) {
    levels.push_back(described(level));
    idle += multipliers - level.size();
  }
  return {{{"cost", schedule.graph.cost().to_string()},
           {"inputs", notation.inputs},
           {"levels", levels},
           {"outputs", described(notation.outputs)},
           {"slots", multipliers * levels.size()},
           {"idle", idle}}};
}

}  // namespace parcurve::web
