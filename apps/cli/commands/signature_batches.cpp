// verify-batch and recover.
#include "cli/commands/subcommands.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/signature_reader.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/signature_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/protocol/bip340.hpp"
#include "parcurve/protocol/hash_names.hpp"
#include "parcurve/requests.hpp"
#include "parcurve/support/option_names.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* verify_batch_footer =
    R"(A line has a public key, a message and a signature, in hex, with - for an empty message.
Separators, comments and a 'key,message,signature' header are as for mul. With --prehashed,
a column named digest comes before one named message. A line holds at most 4 MiB. Keys are
SEC 1 points for ECDSA, and 32 bytes for BIP-340 and Ed25519, as 'pubkey --hex' writes them.

Each answer is 'valid', or 'invalid: line N: CAUSE'. The exit status is 1 if any is invalid.)";

constexpr const char* recover_footer =
    R"(A line has a digest and a signature, in hex. The signature is r, s and one byte: 0 to 3,
or 27 or 28 as in Ethereum. Separators, comments and a 'digest,signature' header are as
for mul.

Each answer is a public key, or 'error: line N: CAUSE', and the exit status is then 1.
Almost any signature gives some key, so compare that with one that you trust.)";

/// A message may be far longer than a point.
constexpr std::size_t max_signature_line_bytes = std::size_t{4} << 20;

/// One field of every line, for the library. A line that is at fault has it empty.
struct FieldColumn {
  const RequestLines& lines;
  std::size_t which;

  std::size_t size() const { return lines.entries.size(); }
  ByteView operator[](std::size_t i) const {
    return lines.entries[i].fault.empty() ? lines.field(lines.entries[i], which) : ByteView();
  }
};

/// Writes each batch's answers, and then says how many `failures` there were.
ExitStatus answer_each_line(const Files& files, SignatureReader::Fields fields, const Options& options,
                            const std::string& failures,
                            const std::function<AnswerLines(const RequestLines&)>& answer) {
  // This refuses what cannot work before any input is read.
  answer({});
  Input input(files.input);
  Output output(files.output);
  SignatureReader reader(input.source(), fields, warn, max_signature_line_bytes);
  Progress progress;
  std::size_t answered = 0;
  std::size_t failed = 0;
  for (RequestLines batch;
       reader.read(batch, Dispatcher().batch_size(options), [&] { return input.paused(); });) {
    const AnswerLines lines = answer(batch);
    answered += lines.size();
    failed += lines.failures();
    progress.erase();
    output.write(lines.text());
    progress.advance(lines.size());
  }
  output.commit();
  progress.erase();
  if (answered == 0) warn("the input has no signatures");
  if (failed != 0) report(failures + ": " + std::to_string(failed) + " of " + std::to_string(answered));
  return failed == 0 ? all_done : some_failed;
}

struct VerifyBatchSettings {
  CurveOption curve;
  SignatureArguments how;
  Files files;
  EngineOptions engine;
};

class BatchVerifier {
 public:
  explicit BatchVerifier(const VerifyBatchSettings& settings)
      : curve_(curve_for(settings)),
        how_(settings.how.options(curve_)),
        prehashed_(settings.how.prehashed),
        names_hash_(!settings.how.hash.empty()),
        options_(settings.engine.options()) {}

  const Options& options() const { return options_; }

  AnswerLines operator()(const RequestLines& batch) const {
    const Verdicts verdicts = verify_all(FieldColumn{batch, 0}, FieldColumn{batch, 1}, FieldColumn{batch, 2});
    AnswerLines lines;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      const RequestLines::Entry& entry = batch.entries[i];
      const std::string cause =
          entry.fault.empty() ? cause_of(verdicts.status(i), batch, entry) : std::string(entry.fault);
      cause.empty() ? lines.add_words("valid", false)
                    : lines.add_words("invalid: " + at_line(entry.line, cause), true);
    }
    return lines;
  }

 private:
  static Curve curve_for(const VerifyBatchSettings& settings) {
    const std::string& scheme = settings.how.scheme;
    if (scheme == "ecdsa") return settings.curve.load_or(nullptr, "--scheme bip340 or ed25519");
    Curve own = Curve::named(scheme == "bip340" ? "secp256k1" : "ed25519");
    if (!settings.curve.given.empty()) require_same_curve(own, settings.curve.load());
    return own;
  }

  Verdicts verify_all(ByteStrings keys, ByteStrings messages, ByteStrings signatures) const {
    if (how_.scheme == SignatureScheme::bip340) return bip340::verify(keys, messages, signatures, options_);
    if (how_.scheme == SignatureScheme::ed25519)
      return ed25519::verify(keys, messages, signatures, how_.rules, options_);
    return ecdsa::verify(
        curve_, keys, messages, signatures,
        {how_.low_s, how_.signature_format, prehashed_ ? std::nullopt : std::optional(how_.hash)}, options_);
  }

  /// Empty for a valid signature.
  std::string cause_of(Status status, const RequestLines& batch, const RequestLines::Entry& entry) const {
    if (prehashed_ && names_hash_ && entry.sizes[1] != support::facts_of(how_.hash).size)
      return "the digest does not have the length of --hash";
    if (status == Status::ok) return "";
    if (status == Status::malformed_signature)
      return support::with_options_spelled(explain_malformed(curve_, batch.field(entry, 2), how_),
                                           support::as_command_option);
    if (status >= Status::small_order_key) return std::string(describe(status));
    if (how_.scheme == SignatureScheme::ecdsa)
      return "the key is bad: " +
             std::string(describe(status, curve_.weierstrass(), PointFormat::compressed, entry.sizes[0]));
    return status == Status::malformed_point
               ? "the key has " + support::counted(entry.sizes[0], "byte") + ", and must have 32"
               : "the key is bad: " + std::string(describe(status));
  }

  Curve curve_;
  SignatureOptions how_;
  bool prehashed_;
  bool names_hash_;
  Options options_;
};

ExitStatus run_verify_batch(const VerifyBatchSettings& settings) {
  const BatchVerifier verifier(settings);
  using enum SignatureReader::Fields;
  return answer_each_line(settings.files,
                          settings.how.prehashed ? key_digest_signature : key_message_signature,
                          verifier.options(), "invalid signatures", verifier);
}

void add_verify_batch(Command program) {
  Command command = program.subcommand("verify-batch", "Check many signatures, each under its own key",
                                       verify_batch_footer);
  VerifyBatchSettings& settings = command.action(run_verify_batch);
  settings.how.add_scheme(command, "ecdsa also needs --curve").required();
  settings.curve.add_to(command);
  settings.how.add_to(command, "Refuse a signature with the higher of the two values of s",
                      "For ECDSA: each message is a digest, by any hash unless --hash names one");
  settings.how.add_rules(command);
  settings.files.add_to(command);
  settings.engine.add_to(command);
}

struct RecoverSettings {
  CurveOption curve;
  bool low_s = false;
  Files files;
  EngineOptions engine;
};

ExitStatus run_recover(const RecoverSettings& settings) {
  const Curve curve = settings.curve.load();
  const Options options = settings.engine.options();
  const std::string wrong_length = "the signature must have " + std::to_string(2 * curve.scalar_size() + 1) +
                                   " bytes: r, s and the recovery number";
  const auto recover = [&](const RequestLines& batch) {
    const Results keys = ecdsa::recover(curve, FieldColumn{batch, 0}, FieldColumn{batch, 1},
                                        {.low_s = settings.low_s}, options)
                             .encode(options);
    AnswerLines lines;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const RequestLines::Entry& entry = batch.entries[i];
      const std::string_view cause =
          keys[i].status == Status::malformed_signature ? wrong_length : describe(keys[i].status);
      keys[i].ok() ? lines.add(keys[i].point)
                   : lines.add_error(entry.line, entry.fault.empty() ? cause : entry.fault);
    }
    return lines;
  };
  return answer_each_line(settings.files, SignatureReader::Fields::digest_signature, options,
                          "signatures with no key", recover);
}

void add_recover(Command program) {
  Command command =
      program.subcommand("recover", "Find the public key behind each ECDSA signature", recover_footer);
  RecoverSettings& settings = command.action(run_recover);
  settings.curve.add_to(command).required();
  command.flag("--low-s", settings.low_s, "Refuse a signature with the higher of the two values of s");
  settings.files.add_to(command);
  settings.engine.add_format(command);
  settings.engine.add_to(command);
}

}  // namespace

void add_signature_batches(Command program) {
  add_verify_batch(program);
  add_recover(program);
}

}  // namespace parcurve::cli
