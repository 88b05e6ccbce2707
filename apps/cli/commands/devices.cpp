#include "parcurve/devices.hpp"

#include <iomanip>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/output.hpp"
#include "common/process.hpp"

namespace parcurve::cli {
namespace {

ExitStatus run_devices(const Files& files) {
  const std::vector<Device> all = devices();
  std::ostringstream out;
  const auto row = [&](const auto& number, const char* kind, const std::string& memory,
                       const std::string& name) {
    out << std::left << std::setw(8) << number << std::setw(7) << kind << std::setw(12) << memory << name
        << '\n';
  };
  if (!all.empty()) row("DEVICE", "KIND", "MEMORY", "NAME");
  for (std::size_t i = 0; i < all.size(); ++i) {
    row(i, all[i].is_gpu ? "gpu" : "cpu", std::to_string(all[i].memory_bytes >> 20) + " MiB",
        all[i].name + " (" + all[i].platform + ')');
  }
  write_all(files.output, out.str());
  if (all.empty()) report("there is no device for --backend gpu");
  for (const std::string& problem : device_problems()) report(problem);
  return all_done;
}

}  // namespace

void add_devices(Command program) {
  Command command =
      program.subcommand("devices", "List the CUDA and OpenCL devices that --backend gpu can run on");
  command.action(run_devices).add_output(command);
}

}  // namespace parcurve::cli
