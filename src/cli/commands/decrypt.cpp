#include "cli/commands/subcommands.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "parcurve/protocol/encryption.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer =
    R"(A wrong key or a damaged file is an error, and leaves no output file. Standard output
may by then have had the start of the file. ElGamal files are not authenticated,
so they open only with --scheme elgamal.)";

struct Settings {
  PrivateKeyOption key;
  std::string scheme = "hpke";
  Files files;
};

ExitStatus run(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  Input input(settings.files.input);
  Output output(settings.files.output, Output::Content::secret);
  decrypt(key, input.source(), output.sink(), settings.scheme == "hpke" ? Scheme::hpke : Scheme::elgamal);
  output.commit();
  return all_done;
}

}  // namespace

void add_decrypt(Command program) {
  Command command = program.subcommand("decrypt", "Decrypt a file from 'parcurve encrypt'", footer);
  Settings& settings = command.action(run);
  settings.key.add_to(command).required();
  command.option("--scheme", "NAME", settings.scheme, "The file must be in this one")
      .one_of({"hpke", "elgamal"});
  settings.files.add_to(command);
}

}  // namespace parcurve::cli
