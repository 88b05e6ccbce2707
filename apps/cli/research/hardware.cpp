#include <filesystem>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/output.hpp"
#include "parcurve/method.hpp"
#include "parcurve/research/formulas.hpp"
#include "parcurve/research/hardware.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* hardware_footer =
    R"(It writes VHDL-2008 for the whole k*P, with a test bench, a README, and the scripts
simulate, check, synthesize and route. It prints the design's clock cycles.

Without --cores, the design takes one request at a time. Cores share the multipliers,
which then seldom rest, so the design gives more answers for its area.

Only the algorithm ladder is constant-time. The others are the papers' designs, and
their cycles depend on the scalar.

Examples:
  parcurve hardware --curve P-256 --multipliers 8 -o p256
  echo '2 G' | p256/simulate
  parcurve hardware --curve P-256 --cores 4 --multipliers 8 -o stream)";

struct HardwareSettings {
  CurveOption curve;
  hardware::Choices choices;
  std::string folder;
};

/// Only an earlier design's files may be replaced.
void require_free(const fs::path& folder) {
  if (!exists(folder) || (is_directory(folder) && fs::is_empty(folder))) return;
  if (exists(folder / "rtl/design.vhd") && exists(folder / "rtl/instruction_set.vhd")) return;
  throw std::invalid_argument(support::printable(folder.string()) +
                              " holds something else; name a new or empty folder, or an earlier design");
}

ExitStatus run_hardware(const HardwareSettings& settings) {
  if (settings.folder.empty() || settings.folder == "-") throw std::invalid_argument("-o must name a folder");
  const auto [files, summary] = generate(settings.curve.load(), settings.choices);
  require_free(settings.folder);
  for (const auto& [name, text] : files) {
    const fs::path path = fs::path(settings.folder) / name;
    std::error_code error;
    create_directories(path.parent_path(), error);
    if (error)
      throw std::runtime_error("cannot write " + support::printable(settings.folder) + ": " +
                               error.message());
    write_all(path, text);
    if (!path.has_extension())
      permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
  }
  write_all("-", summary);
  return all_done;
}

}  // namespace

void add_hardware(Command program) {
  Command command = program.subcommand("hardware", "Generate a scalar multiplier in VHDL", hardware_footer);
  HardwareSettings& settings = command.action(run_hardware);
  settings.curve.add_to(command).required();
  command
      .option("--cores", "N", settings.choices.cores,
              "Take a stream of tagged requests, N at a time: 1 to 16")
      .between(1, hardware::max_cores);
  command
      .option("--multipliers", "N", settings.choices.multipliers,
              "Field multipliers in all: at most 9, or 9 a core. Default: 2 a core, and at least 4")
      .between(1, research::max_multipliers * hardware::max_cores);
  command
      .option("--multiplier-kind", "NAME", settings.choices.multiplier_kind,
              "Over a prime. Default: montgomery")
      .one_of({hardware::multiplier_kinds.begin(), hardware::multiplier_kinds.end()});
  command.option("--algorithm", "NAME", settings.choices.algorithm, "How the product is computed")
      .one_of({hardware::algorithm_names.begin(), hardware::algorithm_names.end()});
  command
      .option("--coordinates", "NAME", settings.choices.coordinates, "Default: those with the fewest cycles")
      .one_of(method_names().coordinates);
  command.option("-o,--output", "DIR", settings.folder, "The folder to write").required();
}

}  // namespace parcurve::cli
