// keygen, pubkey and derive.
#include "cli/commands/subcommands.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "common/output.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/ecdh.hpp"

namespace parcurve::cli {
namespace {

struct KeygenSettings {
  CurveOption curve;
  Files files;
  PasswordOption password;
  bool force = false;
  bool allow_weak = false;
};

ExitStatus run_keygen(const KeygenSettings& settings) {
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

void add_keygen(Command program) {
  Command command =
      program.subcommand("keygen", "Make a private key, as PKCS#8 PEM that only its owner can read");
  KeygenSettings& settings = command.action(run_keygen);
  settings.curve.add_to(command).required();
  settings.files.add_output(command);
  settings.password.add_to(command, "Encrypt the key, with this file's first line as its password");
  command.flag("--force", settings.force, "Replace the output file if it exists");
  command.flag("--allow-weak", settings.allow_weak, "Allow a weak curve, such as one of under 224 bits");
}

struct PubkeySettings {
  PrivateKeyOption key;
  bool hex = false;
  std::string scheme;
  Files files;
};

ExitStatus run_pubkey(const PubkeySettings& settings) {
  const PublicKey key = settings.key.load().public_key();
  if (!settings.hex && !settings.scheme.empty())
    throw std::invalid_argument("--scheme needs --hex; a key file serves ECDSA and BIP-340 alike");
  const std::string hex = settings.scheme.empty() ? to_hex(key.point()) : to_hex(bip340::public_key(key));
  write_all(settings.files.output, settings.hex ? hex + '\n' : key.to_pem());
  return all_done;
}

void add_pubkey(Command program) {
  Command command = program.subcommand("pubkey", "Write a private key's public key, as PEM");
  PubkeySettings& settings = command.action(run_pubkey);
  settings.key.add_to(command).required();
  command.flag("--hex", settings.hex,
               "Write its bare point in hex instead: uncompressed, or the string of its RFC");
  command.option("--scheme", "NAME", settings.scheme, "With --hex: only x, as BIP-340 has it")
      .one_of({"bip340"});
  settings.files.add_output(command);
}

struct DeriveSettings {
  PrivateKeyOption key;
  PublicKeyOption peer;
  Files files;
  bool cofactor = false;
};

ExitStatus run_derive(const DeriveSettings& settings) {
  const PrivateKey key = settings.key.load();
  AnswerLines line;
  line.add(derive(key, settings.peer.load(&key.curve()), settings.cofactor ? Ecdh::cofactor : Ecdh::plain));
  write_all(settings.files.output, as_text(line.text()), Output::Content::secret);
  return all_done;
}

void add_derive(Command program) {
  Command command = program.subcommand("derive", "Print the ECDH, X25519 or X448 secret of two keys, in hex");
  DeriveSettings& settings = command.action(run_derive);
  settings.key.add_to(command).required();
  settings.peer.add_to(command, "--peer").required();
  command.flag("--cofactor", settings.cofactor, "Also multiply by the cofactor, as NIST SP 800-56A does");
  settings.files.add_output(command);
}

}  // namespace

void add_keys(Command program) {
  add_keygen(program);
  add_pubkey(program);
  add_derive(program);
}

}  // namespace parcurve::cli
