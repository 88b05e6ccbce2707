#include <iomanip>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/output.hpp"
#include "parcurve/method.hpp"
#include "parcurve/research/formulas.hpp"
#include "parcurve/scheduler/cost_model.hpp"

namespace parcurve::cli {
namespace {

using Sizes = std::vector<std::size_t>;

struct CostSettings {
  std::string table = "all";
  Sizes bits;
  Sizes requests;
  Sizes processors;
  Files files;
};

Sizes or_else(const Sizes& given, const Sizes& defaults) { return given.empty() ? defaults : given; }

template <class... Cells>
void row(std::ostream& out, const Cells&... cells) {
  ((out << ' ' << std::setw(12) << cells), ...);
  out << '\n';
}

void partitions(std::ostream& out, const CostSettings& s) {
  out << "Doublings for r requests of m bits on u processors, each scalar in v partitions (Al-Otaibi, Tables "
         "5.1 to 5.3)\n";
  row(out, "m", "r", "u", "v = 1", "v = 2", "v = 4", "v = 8");
  for (const double m : or_else(s.bits, {160})) {
    for (const double r : or_else(s.requests, {8, 16, 32})) {
      for (const double u : or_else(s.processors, {1, 2, 4, 8})) {
        const auto v = [&](double count) { return cost::partitioned(r, m, u, count); };
        row(out, m, r, u, v(1), v(2), v(4), v(8));
      }
    }
  }
}

void strategies(std::ostream& out, const CostSettings& s) {
  out << "Doublings by each strategy's model (Al-Otaibi, Table 5.4, whose paired column follows no stated "
         "model)\n";
  row(out, "m", "r", "u", "paired", "precompute", "pipeline", "per-request");
  for (const double m : or_else(s.bits, {128, 160, 200, 256})) {
    for (const double r : or_else(s.requests, {8, 16, 32})) {
      for (const double u : or_else(s.processors, {8})) {
        row(out, m, r, u, cost::paired(r, m, u), cost::precompute(r, m, u), cost::pipeline(r, m, u),
            cost::per_request(r, m, u));
      }
    }
  }
}

void counted(std::ostream& out, const CostSettings& s) {
  out << "Critical path of the real strategies in doublings: counted, not timed\n";
  row(out, "m", "r", "u", "strategy", "counted");
  for (const std::size_t m : or_else(s.bits, {160})) {
    for (const std::size_t r : or_else(s.requests, {8})) {
      for (const std::size_t u : or_else(s.processors, {2, 4, 8})) {
        for (const std::string& name : method_names().strategies)
          row(out, m, r, u, name, research::counted_critical_path(name, m, r, u));
      }
    }
  }
}

void multipliers(std::ostream& out, const CostSettings& s) {
  constexpr double cycle_nanoseconds = 2324.224;
  const std::array<std::pair<const char*, cost::MultiplierDesign>, 5> designs{
      {{"8-PM", {8, 3, 4, true}},
       {"9-PM", {9, 3, 4, true}},
       {"4-PM", {4, 3, 4, false}},
       {"5-PM", {5, 3, 4, false}},
       {"4-PM NAF", {4, 3, 4, false, 0.3}}}};
  out << "Multiplier designs, with the paper's 2324.224 ns cycle and NAF density of 0.3 (Alkhatib, Tables 3 "
         "and 4)\n";
  row(out, "design", "cycles a bit", "AT", "AT^2", "m", "ms");
  for (const auto& [name, design] : designs) {
    for (const double m : or_else(s.bits, {256, 512, 1024, 2048})) {
      row(out, name, design.cycles_per_bit(), design.area_time(), design.area_time_squared(), m,
          std::round(1000 * design.milliseconds(m, cycle_nanoseconds)) / 1000);
    }
  }
}

void amdahl(std::ostream& out, const CostSettings& s) {
  struct Case {
    const char* coordinates;
    const char* operation;
    double serial;
    std::size_t threads;
  };
  out << "Amdahl's law on the paper's serial fractions (Alkhatib and Aldalbahy, Tables 4 to 7)\n";
  row(out, "coordinates", "operation", "serial", "threads", "time", "speed-up");
  for (const Case& c : {Case{"homogeneous", "add", 0.36, 5},
                        {"lopez-dahab", "add", 0.31, 5},
                        {"jacobian", "add", 0.34, 5},
                        {"homogeneous", "double", 0.34, 4},
                        {"lopez-dahab", "double", 0.37, 4},
                        {"jacobian", "double", 0.41, 4}}) {
    for (const double threads : or_else(s.processors, {c.threads})) {
      const double time = cost::amdahl_time(c.serial, threads);
      row(out, c.coordinates, c.operation, c.serial, threads, time, std::round(1000 / time) / 1000);
    }
  }
}

constexpr std::array tables{std::pair{"partitions", &partitions}, std::pair{"strategies", &strategies},
                            std::pair{"counted", &counted}, std::pair{"multipliers", &multipliers},
                            std::pair{"amdahl", &amdahl}};

ExitStatus run_cost(const CostSettings& settings) {
  std::ostringstream out;
  out.precision(10);
  for (const auto& [name, print] : tables) {
    if (settings.table != "all" && settings.table != name) continue;
    if (out.tellp() > 0) out << '\n';
    print(out, settings);
  }
  write_all(settings.files.output, out.str());
  return all_done;
}

}  // namespace

void add_cost(Command program) {
  Command command =
      program.subcommand("cost", "Compute the papers' cost tables, and count the strategies' critical paths",
                         "Without options, each table has the rows of its paper.");
  CostSettings& settings = command.action(run_cost);
  std::vector<std::string> names{"all"};
  for (const auto& table : tables) names.emplace_back(table.first);
  command.option("TABLE", "NAME", settings.table, "Which table").one_of(names);
  command.option("--bits", "N,...", settings.bits, "Scalar lengths").between(1, 8192);
  command.option("--requests", "N,...", settings.requests, "Request counts").between(1, 10000);
  command.option("--processors", "N,...", settings.processors, "Processor counts").between(1, 256);
  settings.files.add_output(command);
}

}  // namespace parcurve::cli
