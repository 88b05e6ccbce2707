#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/encryption.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer = R"(hpke (RFC 9180) is fast, and detects any change to the file.
elgamal is the papers' scheme, for study: slow, and NOT authenticated, so a changed
file may decrypt to something else without an error.)";

struct Settings {
  PublicKeyOption recipient;
  std::string scheme = "hpke";
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PublicKey recipient = settings.recipient.load();
  Input input(settings.files.input);
  Output output(settings.files.output);
  encrypt(recipient, input.source(), output.sink(),
          settings.scheme == "hpke" ? Scheme::hpke : Scheme::elgamal);
  output.commit();
  return all_done;
}

}  // namespace

void add_encrypt(Command program) {
  Command command = program.subcommand("encrypt", "Encrypt a file of any size to a public key", footer);
  Settings& settings = command.action(run);
  settings.recipient.add_to(command, "--to").required();
  command.option("--scheme", "NAME", settings.scheme, "See below").one_of({"hpke", "elgamal"});
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
