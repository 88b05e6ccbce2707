#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PublicKeyOption peer;
  std::string signature;
  HashOption hash;
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PublicKey key = settings.peer.load();
  const Bytes signature = read_small_file(settings.signature);
  Input input(settings.files.input);
  const bool valid = verify_digest(key, digest(settings.hash.hash(), input.source()), signature);
  write_all(settings.files.output, valid ? "the signature is valid\n" : "the signature does NOT match\n");
  return valid ? all_done : some_failed;
}

}  // namespace

void add_verify(Command program) {
  Command command =
      program.subcommand("verify", "Check an ECDSA signature of the input; the exit status is 1 if it fails");
  Settings& settings = command.action(run);
  settings.peer.add_to(command, "--peer");
  command.option("--signature", "FILE", settings.signature, "In DER").required();
  settings.hash.add_to(command);
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
