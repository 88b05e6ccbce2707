#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/signature_options.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PublicKeyOption peer;
  std::string signature;
  SignatureOptions how;
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PublicKey key = settings.peer.load();
  warn_of_other_schemes(key.curve());
  const Bytes signature = naming_file(settings.signature, [&] {
    return settings.how.read(read_small_file(settings.signature), key.curve());
  });
  const bool valid = verify_digest(key, settings.how.digest_of(settings.files.input), signature);
  write_all(settings.files.output, valid ? "the signature is valid\n" : "the signature does NOT match\n");
  return valid ? all_done : some_failed;
}

}  // namespace

void add_verify(Command program) {
  Command command = program.subcommand(
      "verify", "Check an ECDSA signature of the input",
      "The exit status is 1 if a well-formed signature does not match, and 2 if it is malformed.");
  Settings& settings = command.action(run);
  settings.peer.add_to(command, "--peer");
  command.option("--signature", "FILE", settings.signature, "Binary, in the format given").required();
  settings.how.add_to(command, "Refuse a signature with the higher of the two values of s");
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
