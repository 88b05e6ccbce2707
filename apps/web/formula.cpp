#include "parcurve/research/formulas.hpp"
#include "web/calls.hpp"

namespace parcurve::web {

Message draw_formula(const Message& request) {
  const research::FormulaChoice choice{
      request.text("form"), request.text("coordinates"),
      std::string(research::operation_names[request.choice("op", research::operation_names)]),
      request.number("multipliers", 1, research::max_multipliers), request.flag("count_constants")};
  const research::FormulaLayout layout = research::lay_out_formula(choice);
  std::size_t idle = 0;
  for (const auto& level : layout.levels) idle += choice.multipliers - level.size();
  return {{{"cost", layout.cost.to_string()},
           {"levels", layout.levels.size()},
           {"slots", choice.multipliers * layout.levels.size()},
           {"idle", idle},
           {"svg", research::draw_formula(choice)}}};
}

}  // namespace parcurve::web
