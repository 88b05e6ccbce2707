#include "cli/commands/subcommands.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/signature_options.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PrivateKeyOption key;
  SignatureOptions how;
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  const SignatureOptions& how = settings.how;
  warn_of_other_schemes(key.curve());
  Output output(settings.files.output);
  output.write(how.write(sign_digest(key, how.digest_of(settings.files.input), how.hash()), key.curve()));
  output.commit();
  return all_done;
}

}  // namespace

void add_sign(Command program) {
  Command command = program.subcommand("sign", "Sign the input with ECDSA (RFC 6979)");
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  settings.how.add_to(command, "Write the lower of the two values of s, as Bitcoin and Ethereum need");
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
