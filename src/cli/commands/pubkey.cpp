#include "cli/commands/subcommands.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PrivateKeyOption key;
  Files files;
};

ExitStatus run(const Settings& settings) {
  write_all(settings.files.output, settings.key.load().public_key().to_pem());
  return all_done;
}

}  // namespace

void add_pubkey(Command program) {
  Command command = program.subcommand("pubkey", "Write a private key's public key, as PEM");
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  settings.files.add_output(command);
}

}  // namespace parcurve::cli
