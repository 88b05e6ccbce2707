#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/output.hpp"
#include "parcurve/method.hpp"
#include "parcurve/research/formulas.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

using Notation = research::FormulaLayout;
using research::operation_names;

struct FormulaSettings : research::FormulaChoice {
  std::optional<std::size_t> adders;
  std::string format = "text";
  Files files;
};

std::string as_table(const FormulaSettings& s, const Notation& notation, const std::string& cost) {
  std::ostringstream out;
  out << s.form << ", " << s.coordinates << ", " << s.operation << "\ncost: " << cost
      << "\nlevels: " << notation.levels.size() << " on " << s.multipliers
      << (s.multipliers == 1 ? " multiplier" : " multipliers") << ", with products by constants (D) "
      << (s.count_constants ? "counted" : "free") << '\n';
  if (s.adders) {
    const research::AdditionCounts counts = count_additions(s, *s.adders);
    out << "additions: " << counts.additions << ", in " << counts.levels << " levels on " << *s.adders
        << (*s.adders == 1 ? " adder\n" : " adders\n");
  }
  out << '\n';
  for (std::size_t i = 0; i < notation.levels.size(); ++i) {
    out << "level " << i + 1;
    for (const auto& step : notation.levels[i]) out << "  | " << step.name << " = " << step.expression;
    out << '\n';
  }
  out << '\n';
  for (const auto& step : notation.outputs) out << step.name << " = " << step.expression << '\n';
  return out.str();
}

std::string as_json(const FormulaSettings& s, const Notation& notation, const OperationCounts& cost) {
  using Json = nlohmann::ordered_json;
  const auto object = [](const std::vector<Notation::Step>& steps) {
    Json named;
    for (const auto& step : steps) named[step.name] = step.expression;
    return named;
  };
  Json schedule;
  for (const auto& level : notation.levels) schedule.push_back(object(level));
  const Json counts{
      {"I", cost.inversions}, {"M", cost.products}, {"S", cost.squares}, {"D", cost.constant_products}};
  Json report{{"form", s.form},
              {"coordinates", s.coordinates},
              {"op", s.operation},
              {"multipliers", s.multipliers},
              {"constants_counted", s.count_constants},
              {"cost", counts},
              {"levels", notation.levels.size()},
              {"schedule", schedule},
              {"outputs", object(notation.outputs)}};
  if (s.adders) {
    const research::AdditionCounts added = count_additions(s, *s.adders);
    report.update({{"adders", *s.adders}, {"additions", added.additions}, {"addition_levels", added.levels}});
  }
  return report.dump(2) + '\n';
}

std::string as_dot(const Notation& notation) {
  std::ostringstream out;
  out << "digraph formula {\n  node [shape=box];\n";
  auto ranks = notation.levels;
  ranks.push_back(notation.outputs);
  for (const auto& steps : ranks) {
    out << "  { rank=same;";
    for (const auto& step : steps)
      out << ' ' << step.name << " [label=\"" << step.name << " = " << step.expression << "\"];";
    out << " }\n";
    for (const auto& step : steps) {
      for (const std::string& used : step.uses) out << "  " << used << " -> " << step.name << ";\n";
    }
  }
  return out.str() + "}\n";
}

ExitStatus run_formula(const FormulaSettings& s) {
  if (s.adders && (s.format == "dot" || s.format == "svg"))
    throw std::invalid_argument("the graph has only products; give --adders with the format text or json");
  const Notation notation = lay_out_formula(s);
  const OperationCounts& cost = notation.cost;
  write_all(s.files.output, s.format == "json"  ? as_json(s, notation, cost)
                            : s.format == "svg" ? draw_formula(s)
                            : s.format == "dot" ? as_dot(notation)
                                                : as_table(s, notation, cost.to_string()));
  return all_done;
}

}  // namespace

void add_formula(Command program) {
  Command command = program.subcommand(
      "formula", "Show a point formula's cost and its shortest parallel schedule",
      "Costs count inversions (I), products (M), squares (S) and products by a curve constant (D).\n"
      "a and b are the form's coefficients (b is an Edwards curve's d); c is derived from them.");
  FormulaSettings& settings = command.action(run_formula);
  PartNames names = method_names();
  names.forms.emplace_back("3dik");
  command.option("--form", "NAME", settings.form, "The curve form; 3dik is tripling")
      .one_of(names.forms)
      .required();
  command.option("--coordinates", "NAME", settings.coordinates, "The coordinate system")
      .one_of(names.coordinates)
      .required();
  command.option("--op", "NAME", settings.operation, "The point operation")
      .one_of({operation_names.begin(), operation_names.end()})
      .required();
  command.option("--multipliers", "N", settings.multipliers, "Products at a time, 1 to 9")
      .between(1, research::max_multipliers);
  command
      .option("--adders", "N", settings.adders, "Also count additions, and their levels at 1 to 9 at a time")
      .between(1, research::max_multipliers);
  command.flag("--count-constants", settings.count_constants,
               "A product by a curve constant takes a multiplier too");
  command.option("--format", "FORMAT", settings.format, "svg is the page's graph, and dot is for Graphviz")
      .one_of({"text", "json", "svg", "dot"});
  settings.files.add_output(command);
}

}  // namespace parcurve::cli
