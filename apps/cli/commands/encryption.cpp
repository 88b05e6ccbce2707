// encrypt and decrypt.
#include "parcurve/protocol/encryption.hpp"
#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/method_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* timing_shows_secrets =
    "Allow variable-time methods. Timing can then show the private key or the message, so this is for study";

constexpr const char* encrypt_footer = R"(hpke (RFC 9180) is fast, and detects any change to the file.
elgamal is the papers' scheme, for study: slow, and NOT authenticated, so a changed
file may decrypt to something else without an error.

The last five options are those of 'parcurve mul'. They compose ElGamal's multiplications,
or those of HPKE's key exchange, on the form of the key's own curve. A file opens whatever
method wrote it.)";

struct EncryptSettings {
  PublicKeyOption recipient;
  std::string scheme = "hpke";
  Files files;
  EngineOptions engine;
  MethodOptions parts;
};

ExitStatus run_encrypt(const EncryptSettings& settings) {
  const PublicKey recipient = settings.recipient.load();
  const Options options = settings.parts.applied_to(settings.engine.options());
  settings.parts.explain_protocol_if_asked(recipient.curve(), options);
  Input input(settings.files.input);
  Output output(settings.files.output);
  encrypt(recipient, input.source(), output.sink(),
          settings.scheme == "hpke" ? Scheme::hpke : Scheme::elgamal, options);
  output.commit();
  return all_done;
}

void add_encrypt(Command program) {
  Command command =
      program.subcommand("encrypt", "Encrypt a file of any size to a public key", encrypt_footer);
  EncryptSettings& settings = command.action(run_encrypt);
  settings.recipient.add_to(command, "--to").required();
  command.option("--scheme", "NAME", settings.scheme, "See below").one_of({"hpke", "elgamal"});
  settings.files.add_to(command);
  settings.engine.add_to(command);
  settings.parts.add_to(command, timing_shows_secrets);
}

constexpr const char* decrypt_footer =
    R"(A wrong key or a damaged file is an error, and leaves no output file. Standard output
may by then have had the start of the file. ElGamal files are not authenticated,
so they open only with --scheme elgamal.

The last five options are those of 'parcurve mul', and need not be those that wrote the
file.)";

struct DecryptSettings {
  PrivateKeyOption key;
  std::string scheme = "hpke";
  Files files;
  EngineOptions engine;
  MethodOptions parts;
};

ExitStatus run_decrypt(const DecryptSettings& settings) {
  const PrivateKey key = settings.key.load();
  const Options options = settings.parts.applied_to(settings.engine.options());
  settings.parts.explain_protocol_if_asked(key.curve(), options);
  Input input(settings.files.input);
  Output output(settings.files.output, Output::Content::secret);
  decrypt(key, input.source(), output.sink(), settings.scheme == "hpke" ? Scheme::hpke : Scheme::elgamal,
          options);
  output.commit();
  return all_done;
}

void add_decrypt(Command program) {
  Command command = program.subcommand("decrypt", "Decrypt a file from 'parcurve encrypt'", decrypt_footer);
  DecryptSettings& settings = command.action(run_decrypt);
  settings.key.add_to(command).required();
  command.option("--scheme", "NAME", settings.scheme, "The file must be in this one")
      .one_of({"hpke", "elgamal"});
  settings.files.add_to(command);
  settings.engine.add_to(command);
  settings.parts.add_to(command, timing_shows_secrets);
}

}  // namespace

void add_encryption(Command program) {
  add_encrypt(program);
  add_decrypt(program);
}

}  // namespace parcurve::cli
