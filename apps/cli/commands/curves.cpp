#include <iomanip>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/output.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

struct CurvesSettings {
  CurveOption curve;
  Files files;
};

std::string listing() {
  std::ostringstream out;
  const auto row = [&](const std::string& name, const std::string& bits, const std::string& form,
                       const std::string& aliases) {
    out << std::left << std::setw(18) << name << std::setw(6) << bits << std::setw(aliases.empty() ? 0 : 13)
        << form << aliases << '\n';
  };
  row("NAME", "BITS", "FORM", "ALIASES");
  for (const std::string& name : Curve::names()) {
    const Curve builtin = Curve::named(name);
    const CurveParameters& curve = builtin.parameters();
    row(curve.name, std::to_string(curve.field_bits()), curve.form, support::joined(curve.aliases));
  }
  return out.str();
}

std::string details(const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  try {
    curve.require_possible_cofactor();
  } catch (const std::invalid_argument& fault) {
    warn(fault.what());
  }
  std::ostringstream out;
  const auto row = [&](const char* label, const std::string& value) {
    if (!value.empty()) out << std::left << std::setw(13) << label << support::printable(value, 8192) << '\n';
  };
  const auto hex = [](const mpz_class& n) { return "0x" + n.get_str(16); };
  row("name", c.name);
  row("aliases", support::joined(c.aliases));
  row("description", c.description);
  row("oid", c.oid);
  row("form", c.form);
  row("field bits", std::to_string(c.field_bits()));
  row(c.is_binary() ? "polynomial" : "p", hex(c.modulus));
  row("a", hex(c.a));
  if (c.form != "tripling") row(c.form == "edwards" ? "d" : "b", hex(c.b));
  if (c.edwards_scale != 1) row("scale", hex(c.edwards_scale));
  row("order", hex(c.order));
  row("cofactor", hex(c.cofactor));
  row("generator", to_hex(curve.generator()));
  return out.str();
}

ExitStatus run_curves(const CurvesSettings& settings) {
  write_all(settings.files.output, settings.curve.given.empty() ? listing() : details(settings.curve.load()));
  return all_done;
}

}  // namespace

void add_curves(Command program) {
  Command command = program.subcommand("curves", "List the built-in curves, or show one curve's parameters");
  CurvesSettings& settings = command.action(run_curves);
  command.option("NAME", "CURVE", settings.curve.given, "The curve to show");
  settings.files.add_output(command);
}

}  // namespace parcurve::cli
