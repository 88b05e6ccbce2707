#include "cli/options/common_options.hpp"

#include "common/process.hpp"
#include "parcurve/support/backend_names.hpp"
#include "parcurve/support/team.hpp"

namespace parcurve::cli {

void Files::add_input(Command command) {
  command.option("-i,--input", "FILE", input, "Default: standard input");
}

void Files::add_output(Command command) {
  command.option("-o,--output", "FILE", output, "Appears whole or not at all. Default: standard output");
}

Command::Option CurveOption::add_to(Command command) {
  return command.option(
      "--curve", "CURVE", given,
      "A name from 'parcurve curves' or 'openssl ecparam -list_curves', FILE.json or FILE.json:NAME");
}

Curve CurveOption::load() const { return Curve::load(given); }

Curve CurveOption::load_or(const Curve* of_key, const std::string& option) const {
  if (given.empty() && of_key == nullptr)
    throw std::invalid_argument("--curve is required, unless " + option + " is given");
  return given.empty() ? *of_key : load();
}

void EngineOptions::add_format(Command command) {
  command.option("--format", "FORMAT", format, "How points are written")
      .one_of({"compressed", "uncompressed", "x", "rfc8032"});
}

void EngineOptions::add_to(Command command) {
  command.option("--threads", "N", threads, "Default: up to one for each usable core")
      .between(1, max_threads);
  command.option("--backend", "NAME", backend, "The instructions to use, or gpu")
      .one_of(support::backend_names());
  command
      .option("--device", "N", device,
              "For --backend gpu: a number from 'parcurve devices'. Default: the first GPU")
      .between(0, 1023);
}

Options EngineOptions::options() const {
  Options options;
  if (format == "uncompressed") options.format = PointFormat::uncompressed;
  if (format == "x") options.format = PointFormat::x;
  if (format == "rfc8032") options.format = PointFormat::rfc8032;
  options.backend = support::backend_named(backend).value();
  options.device = device;
  if (device && options.backend != Backend::gpu) throw std::invalid_argument("--device needs --backend gpu");
  options.threads = usable_threads(threads);
  return options;
}

}  // namespace parcurve::cli
