#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PrivateKeyOption key;
  HashOption hash;
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  const Hash hash = settings.hash.hash();
  Input input(settings.files.input);
  write_all(settings.files.output, as_text(sign_digest(key, digest(hash, input.source()), hash)));
  return all_done;
}

}  // namespace

void add_sign(Command program) {
  Command command =
      program.subcommand("sign", "Sign the input with ECDSA (RFC 6979), and write a DER signature");
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  settings.hash.add_to(command);
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
