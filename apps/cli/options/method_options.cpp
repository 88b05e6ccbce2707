#include "cli/options/method_options.hpp"

#include <unistd.h>

#include "common/descriptors.hpp"
#include "parcurve/method.hpp"

namespace parcurve::cli {

void MethodOptions::add_to(Command command, const std::string& public_scalars_help) {
  command.flag("--public-scalars", public_scalars, public_scalars_help);
  command.flag("--explain", explain, "Write the parts, back end and threads that will run to standard error");
  const PartNames names = method_names();
  command.option("--field", "NAME", method.field, "The field arithmetic").one_of(names.fields);
  command.option("--coordinates", "NAME", method.coordinates, "The coordinate system")
      .one_of(names.coordinates);
  command.option("--algorithm", "NAME", method.algorithm, "How one product is computed")
      .one_of(names.algorithms);
  command.option("--window", "W", method.window, "The bits in a window of 'window' or 'wnaf'. Default: 5")
      .between(min_window, max_window);
  command
      .option("--executor", "NAME", method.executor,
              "How a point formula runs (lanes is seldom faster than serial)")
      .one_of(names.executors);
  command.option("--strategy", "NAME", method.strategy, "How threads share the requests")
      .one_of(names.strategies);
}

Options MethodOptions::applied_to(Options options) const {
  options.public_scalars = public_scalars;
  options.method = method;
  return options;
}

void MethodOptions::explain_protocol_if_asked(const Curve& curve, const Options& options) const {
  if (explain) write_waiting(STDERR_FILENO, as_bytes(explain_protocol(curve, applied_to(options))));
}

}  // namespace parcurve::cli
