#include "cli/commands/subcommands.hpp"
#include "cli/io/output.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"

namespace parcurve::cli {
namespace {

struct Settings {
  CurveOption curve;
  Files files;
  PasswordOption password;
  bool force = false;
  bool allow_weak = false;
};

ExitStatus run(const Settings& settings) {
  const Curve curve = settings.curve.load();
  curve.require_possible_cofactor();
  const PrivateKey key = PrivateKey::generate(curve, {.allow_weak = settings.allow_weak});
  const std::vector<Bytes> passwords = settings.password.load();
  if (passwords.size() > 1)
    warn(
        "the password's byte-order mark or carriage return is left out; OpenSSL keeps those, so it needs the "
        "password without them");
  Output output(settings.files.output, settings.force ? Output::Content::forced_key : Output::Content::key);
  output.write(passwords.empty() ? key.to_pem() : key.to_pem(passwords[0]));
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
  settings.password.add_to(command, "Encrypt the key, with this file's first line as its password");
  command.flag("--force", settings.force, "Replace the output file if it exists");
  command.flag("--allow-weak", settings.allow_weak, "Allow a weak curve, such as one of under 224 bits");
}

}  // namespace parcurve::cli
