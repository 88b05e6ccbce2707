// sign and verify.
#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/signature_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/protocol/hash_names.hpp"
#include "parcurve/support/option_names.hpp"

namespace parcurve::cli {
namespace {

/// BIP-340 and Ed25519 read a message twice to sign it, so it is held in memory.
Bytes whole_message(Input& input) {
  constexpr std::size_t limit = std::size_t{1} << 30;
  Bytes message;
  for (Bytes piece(std::size_t{1} << 16); const std::size_t count = input.read(piece);) {
    if (message.size() + count > limit)
      throw std::invalid_argument(
          "the message is longer than this scheme's limit of 1 GiB; sign its digest instead");
    sink_into(message)(ByteView(piece).first(count));
  }
  return message;
}

constexpr const char* scheme_help = "Default: the key's own. ECDSA must be named on SM2 or an Edwards curve";
constexpr const char* prehashed_help = "For ECDSA: the input is the binary digest, by --hash";

struct SignSettings {
  PrivateKeyOption key;
  SignatureArguments how;
  bool recoverable = false;
  Files files;
};

ExitStatus run_sign(const SignSettings& settings) {
  const PrivateKey key = settings.key.load();
  const SignatureOptions how = settings.how.options(key.curve());
  if (settings.recoverable && (how.scheme != SignatureScheme::ecdsa || settings.how.format == "der"))
    throw std::invalid_argument("--recoverable is for raw ECDSA signatures");
  Input input(settings.files.input);
  Output output(settings.files.output);
  if (how.scheme == SignatureScheme::ecdsa) {
    const Bytes digest = settings.how.digest_of(input.source(), how.hash);
    output.write(settings.recoverable
                     ? ecdsa::sign_recoverable(key, digest, how.hash, {.allow_weak = how.allow_weak})[0]
                     : sign_digest(key, digest, how));
  } else {
    output.write(sign(key, whole_message(input), how));
  }
  output.commit();
  return all_done;
}

void add_sign(Command program) {
  Command command = program.subcommand("sign", "Sign the input with ECDSA (RFC 6979), BIP-340 or Ed25519");
  SignSettings& settings = command.action(run_sign);
  settings.key.add_to(command).required();
  settings.how.add_scheme(command, scheme_help);
  settings.how.add_to(command, "Write the lower of the two values of s, as on secp256k1 it always is",
                      prehashed_help);
  command.flag("--recoverable", settings.recoverable,
               "For ECDSA: write r, the low s, and the byte that 'recover' takes");
  command.flag("--allow-weak", settings.how.allow_weak, "Allow --hash sha1");
  settings.files.add_to(command);
}

struct VerifySettings {
  PublicKeyOption peer;
  std::string signature;
  SignatureArguments how;
  Files files;
};

/// Whether it is valid, and what there is to say if it is not.
using Finding = std::pair<bool, std::string>;

Finding verify_streamed(const PublicKey& key, Input& input, ByteView signature,
                        const SignatureArguments& given, const SignatureOptions& how) {
  // The start is kept, so that a mismatch can be tried under other hashes.
  Bytes message;
  const auto keeping = [&](std::span<std::uint8_t> buffer) {
    const std::size_t count = input.read(buffer);
    if (message.size() <= max_rehashed_bytes) sink_into(message)(buffer.first(count));
    return count;
  };
  if (verify_digest(key, given.digest_of(keeping, how.hash), signature, how)) return {true, ""};
  if (!given.prehashed && message.size() <= max_rehashed_bytes)
    return {false, explain_mismatch(key, message, signature, how)};
  return {false, "only " + std::string(support::facts_of(how.hash).name) +
                     " was tried; if the signer used another hash, give --hash"};
}

Finding verify_whole(const PublicKey& key, Input& input, ByteView signature, const SignatureOptions& how) {
  const Bytes message = whole_message(input);
  if (verify(key, message, signature, how)) return {true, ""};
  return {false, explain_mismatch(key, message, signature, how)};
}

ExitStatus run_verify(const VerifySettings& settings) {
  const PublicKey key = settings.peer.load();
  const SignatureOptions how = settings.how.options(key.curve());

  const Bytes signature = read_small_file(settings.signature);
  if (const std::string fault = explain_malformed(key, signature, how); !fault.empty())
    throw std::invalid_argument(name_of_path(settings.signature, "standard input") + ": " +
                                support::with_options_spelled(fault, support::as_command_option));
  Input input(settings.files.input);
  const auto [valid, cause] = how.scheme == SignatureScheme::ecdsa
                                  ? verify_streamed(key, input, signature, settings.how, how)
                                  : verify_whole(key, input, signature, how);
  write_all(settings.files.output, valid ? "the signature is valid\n" : "the signature does NOT match\n");
  if (!cause.empty()) report(support::with_options_spelled(cause, support::as_command_option));
  return valid ? all_done : some_failed;
}

void add_verify(Command program) {
  Command command = program.subcommand(
      "verify", "Check a signature of the input",
      "The exit status is 1 if a well-formed signature does not match, and 2 if it is malformed.");
  VerifySettings& settings = command.action(run_verify);
  settings.peer.add_to(command, "--peer").required();
  command.option("--signature", "FILE", settings.signature, "Binary, in the format given").required();
  settings.how.add_scheme(command, scheme_help);
  settings.how.add_to(command, "Refuse a signature with the higher of the two values of s", prehashed_help);
  settings.how.add_rules(command);
  settings.files.add_to(command);
}

}  // namespace

void add_signatures(Command program) {
  add_sign(program);
  add_verify(program);
}

}  // namespace parcurve::cli
