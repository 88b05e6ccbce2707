#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/signature_options.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PrivateKeyOption key;
  SignatureArguments how;
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  Input input(settings.files.input);
  Output output(settings.files.output);
  output.write(sign_digest(key, settings.how.digest_of(input.source()), settings.how.options()));
  output.commit();
  return all_done;
}

}  // namespace

void add_sign(Command program) {
  Command command = program.subcommand("sign", "Sign the input with ECDSA (RFC 6979)");
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  settings.how.add_to(command, "Write the lower of the two values of s, as on secp256k1 it always is");
  command.flag("--allow-weak", settings.how.allow_weak, "Allow --hash sha1");
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
