#include "cli/commands/subcommands.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/ecdh.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  PrivateKeyOption key;
  PublicKeyOption peer;
  Files files;
  bool cofactor = false;
};

ExitStatus run(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  AnswerLines line;
  line.add(derive(key, settings.peer.load(&key.curve()), settings.cofactor ? Ecdh::cofactor : Ecdh::plain));
  write_all(settings.files.output, as_text(line.text()), Output::Content::secret);
  return all_done;
}

}  // namespace

void add_derive(Command program) {
  Command command = program.subcommand("derive", "Print the ECDH, X25519 or X448 secret of two keys, in hex");
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  settings.peer.add_to(command, "--peer").required();
  command.flag("--cofactor", settings.cofactor, "Also multiply by the cofactor, as NIST SP 800-56A does");
  settings.files.add_output(command);
}

}  // namespace parcurve::cli
