// sign and verify.
#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/signature_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/support/option_names.hpp"

namespace parcurve::cli {
namespace {

struct SignSettings {
  PrivateKeyOption key;
  SignatureArguments how;
  Files files;
};

ExitStatus run_sign(const SignSettings& settings) {
  const PrivateKey key = settings.key.load();
  Input input(settings.files.input);
  Output output(settings.files.output);
  output.write(sign_digest(key, settings.how.digest_of(input.source()), settings.how.options()));
  output.commit();
  return all_done;
}

void add_sign(Command program) {
  Command command = program.subcommand("sign", "Sign the input with ECDSA (RFC 6979)");
  SignSettings& settings = command.action(run_sign);
  settings.key.add_to(command).required();
  settings.how.add_to(command, "Write the lower of the two values of s, as on secp256k1 it always is");
  command.flag("--allow-weak", settings.how.allow_weak, "Allow --hash sha1");
  settings.files.add_to(command);
}

struct VerifySettings {
  PublicKeyOption peer;
  std::string signature;
  SignatureArguments how;
  Files files;
};

ExitStatus run_verify(const VerifySettings& settings) {
  const PublicKey key = settings.peer.load();
  const SignatureOptions how = settings.how.options();

  const Bytes signature = read_small_file(settings.signature);
  if (const std::string fault = explain_malformed(key, signature, how); !fault.empty())
    throw std::invalid_argument(name_of_path(settings.signature, "standard input") + ": " +
                                support::with_options_spelled(fault, support::as_command_option));
  Input input(settings.files.input);
  // The start is kept, so that a mismatch can be tried under other hashes.
  Bytes message;
  const Bytes digest = settings.how.digest_of([&](std::span<std::uint8_t> buffer) {
    const std::size_t count = input.read(buffer);
    if (message.size() <= max_rehashed_bytes) sink_into(message)(buffer.first(count));
    return count;
  });
  const bool valid = verify_digest(key, digest, signature, how);
  write_all(settings.files.output, valid ? "the signature is valid\n" : "the signature does NOT match\n");
  if (valid) return all_done;
  if (settings.how.prehashed || message.size() > max_rehashed_bytes) {
    report("only " + settings.how.hash + " was tried; if the signer used another hash, give --hash");
  } else if (const std::string cause = explain_mismatch(key, message, signature, how); !cause.empty()) {
    report(support::with_options_spelled(cause, support::as_command_option));
  }
  return some_failed;
}

void add_verify(Command program) {
  Command command = program.subcommand(
      "verify", "Check an ECDSA signature of the input",
      "The exit status is 1 if a well-formed signature does not match, and 2 if it is malformed.");
  VerifySettings& settings = command.action(run_verify);
  settings.peer.add_to(command, "--peer").required();
  command.option("--signature", "FILE", settings.signature, "Binary, in the format given").required();
  settings.how.add_to(command, "Refuse a signature with the higher of the two values of s");
  settings.files.add_to(command);
}

}  // namespace

void add_signatures(Command program) {
  add_sign(program);
  add_verify(program);
}

}  // namespace parcurve::cli
