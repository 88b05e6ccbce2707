#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  CurveOption curve;
  Files files;
  bool force = false;
};

ExitStatus run(const Settings& settings) {
  const Curve curve = settings.curve.load();
  Output output(settings.files.output, settings.force ? Output::Content::forced_key : Output::Content::key);
  output.write(PrivateKey::generate(curve).to_pem());
  output.commit();
  return all_done;
}

}  // namespace

void add_keygen(Command program) {
  Command command =
      program.subcommand("keygen", "Make a private key, as PKCS#8 PEM that only its owner can read");
  Settings& settings = command.action(run);
  settings.curve.add_to(command).required();
  settings.files.add_output(command);
  command.flag("--force", settings.force, "Replace the output file if it exists");
}

}  // namespace parcurve::cli
