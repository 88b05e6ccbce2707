#include <unistd.h>

#include <iomanip>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/method_options.hpp"
#include "common/descriptors.hpp"
#include "common/output.hpp"
#include "common/timing.hpp"
#include "parcurve/method.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

struct TimeSettings {
  CurveOption curve;
  std::size_t requests = 256;
  std::size_t rounds = 5;
  EngineOptions engine;
  MethodOptions parts;
};

std::string in_microseconds(double seconds) {
  const double value = 1e6 * seconds;
  std::ostringstream out;
  out << std::fixed << std::setprecision(value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0) << value;
  return out.str();
}

/// It tells the lines of several commands apart.
std::string label_of(const std::string& curve, const Method& m) {
  std::vector<std::string> parts{m.algorithm,   m.window == 0 ? "" : "width " + std::to_string(m.window),
                                 m.coordinates, m.field,
                                 m.executor,    m.strategy};
  std::erase(parts, "");
  return curve + ": " + support::joined(parts);
}

ExitStatus run_time(const TimeSettings& s) {
  const Curve curve = s.curve.load();
  const Options options = s.parts.applied_to(s.engine.options());
  const std::string explanation = explain_method(curve, options);
  if (s.parts.explain) write_waiting(STDERR_FILENO, as_bytes(explanation));
  std::vector<double> times(s.rounds);
  for (double& time : times) time = seconds_for_each(curve, options, s.requests);
  std::ranges::sort(times);
  const double median = (times[(s.rounds - 1) / 2] + times[s.rounds / 2]) / 2;
  const std::string range =
      s.rounds == 1 ? "one timing" : in_microseconds(times.front()) + " to " + in_microseconds(times.back());
  Method method = options.method;
  if (method.algorithm.empty()) method.algorithm = resolve_algorithm(curve, options);
  write_all("-", in_microseconds(median) + " µs for each multiplication (" + range + ") on " +
                     label_of(s.curve.given, method) + '\n');
  return all_done;
}

}  // namespace

void add_time(Command program) {
  Command command = program.subcommand(
      "time", "Time a batch of random multiplications, as the page's comparison does",
      "It prints the median of the rounds and their range. Starting the program and making the\n"
      "requests are not timed. The options that choose parts are those of 'mul'.");
  TimeSettings& settings = command.action(run_time);
  settings.curve.add_to(command).required();
  command.option("--requests", "N", settings.requests, "Requests in the batch")
      .between(1, std::size_t{1} << 20);
  command.option("--rounds", "N", settings.rounds, "Timings to take").between(1, 1000);
  settings.engine.add_to(command);
  settings.parts.add_to(command, "Allow methods whose time depends on the scalars");
}

}  // namespace parcurve::cli
