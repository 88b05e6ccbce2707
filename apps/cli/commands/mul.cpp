#include "cli/commands/mul_shares.hpp"
#include "cli/commands/subcommands.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/turns.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "cli/options/method_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/method.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* mul_footer =
    R"(A request is a line: a hex scalar, then a hex SEC 1 point or G for the generator, with
a space, tab, comma or semicolon between them. Blank lines, # comments and a
'scalar,point' header are skipped. A line holds at most 65536 bytes. With --key, a
line holds only the point.

Each answer is a line of hex, 00 for infinity. A request that fails gets
'error: line N: CAUSE' in its place, the others are still answered, and the exit
status is 1. With x25519 and x448, scalars, points and answers are RFC 7748's strings,
and with ristretto255 RFC 9496's: 32 bytes each, and scalars little-endian. With --format
rfc8032, all three are little-endian, as libsodium has them on edwards25519.

The last six options compose the multiplication from parts. Each that is left out
takes the best value that fits the others. The algorithm 'tuned', the default, is the
fast path for batches; any other runs one request at a time.

Example:
  echo '2 G' | parcurve mul --curve P-256)";

struct MulSettings {
  Workers* workers = nullptr;
  CurveOption curve;
  PrivateKeyOption key;
  Files files;
  EngineOptions engine;
  std::string radix;
  bool sum = false;
  MethodOptions parts;
};

/// A sum gains from larger batches than separate products do.
constexpr std::size_t sum_batch_factor = 8;

/// Other processes, a device and the research strategies each need whole batches to share out.
bool suits_turns(const MulJob& job) {
  return job.workers.is_alone() && job.options.backend != Backend::gpu && job.options.method == Method{};
}

void take_turns_until_paused(const MulJob& job, RequestReader& reader, const Input& input,
                             const std::function<void(const AnswerLines&)>& write) {
  const std::size_t threads = available_threads(job.options.threads);
  const std::size_t share_size = chunk_size(job.curve, job.options);
  MulJob alone = job;
  alone.options.threads = 1;
  bool was_paused = false;
  const auto paused = [&] { return was_paused = was_paused || input.paused(); };
  const auto read = [&](RequestLines& share) {
    return (reader.has_line() || !paused()) && reader.read(share, share_size, paused, threads);
  };
  answer_in_turns(
      job.options.threads, read, [&](const RequestLines& share) { return alone.products(share); }, write);
}

ExitStatus write_products(const MulJob& job, RequestReader& reader, Input& input, Output& output) {
  Progress progress;
  std::size_t failures = 0;
  const auto write = [&](const AnswerLines& lines) {
    failures += lines.failures();
    progress.erase();
    output.write(lines.text());
    progress.advance(lines.size());
  };
  const std::size_t limit = job.workers.batch_size(job.options);
  for (RequestLines batch; reader.read(batch, limit, [&] { return input.paused(); });) {
    write(job.products(batch));
    if (!batch.is_full(limit) || !suits_turns(job)) continue;
    batch = {};
    take_turns_until_paused(job, reader, input, write);
  }
  output.commit();
  progress.erase();
  if (failures != 0) report("failed requests: " + std::to_string(failures) + "; see their error lines");
  return failures == 0 ? all_done : some_failed;
}

ExitStatus write_sum(const MulJob& job, RunningSum& sum, RequestReader& reader, Output& output) {
  Progress progress;
  const std::size_t limit = sum_batch_factor * job.workers.batch_size(job.options);
  AnswerLines line;
  for (RequestLines batch; line.failures() == 0 && reader.read(batch, limit, [] { return false; });) {
    line = job.add_to(sum, batch);
    progress.advance(batch.entries.size());
  }
  progress.erase();
  if (line.failures() == 0) {
    const Results total = sum.total().encode(job.options);
    total[0].ok() ? line.add(total[0].point) : line.add_error(describe(total[0].status));
  }
  output.write(line.text());
  output.commit();
  if (line.failures() != 0) report("there is no sum; see the error line");
  return line.failures() == 0 ? all_done : some_failed;
}

ScalarField scalar_field(const MulSettings& settings, const Curve& curve) {
  const bool strings = !curve.has_coordinates();
  if (settings.radix == "10" && (strings || !settings.key.path.empty()))
    throw std::invalid_argument(
        "--radix 10 is for scalars that are numbers, and not for a key or for strings of bytes");
  if (!settings.key.path.empty()) return ScalarField::absent;
  if (strings) return ScalarField::bytes;
  if (settings.engine.format == "rfc8032" && settings.radix != "10") return ScalarField::reversed_bytes;
  return settings.radix.empty()   ? ScalarField::number
         : settings.radix == "10" ? ScalarField::decimal
                                  : ScalarField::hex;
}

ExitStatus run_mul(const MulSettings& settings) {
  const auto key = settings.key.load_if_given();
  const Curve curve = settings.curve.load_or(key ? &key->curve() : nullptr, "--key");
  if (key) {
    refuse_signing_keys(key->curve());
    require_same_curve(key->curve(), curve);
  }
  const Options options = settings.parts.applied_to(settings.engine.options());
  // These refuse a combination that cannot work before any input is read.
  curve.multiply(std::span<const Request>(), options);
  const std::string explanation = settings.sum             ? explain_sum(curve, options)
                                  : settings.parts.explain ? explain_method(curve, options)
                                                           : "";
  std::optional<RunningSum> sum;
  if (settings.sum) sum.emplace(curve, options);
  const ScalarField scalars = scalar_field(settings, curve);
  const MulJob job{curve, key, options, *settings.workers};
  const Method& m = options.method;
  const std::string choices = support::joined(std::array<std::string, 9>{
      settings.engine.format, m.field, m.coordinates, m.algorithm, std::to_string(m.window), m.executor,
      m.strategy, options.public_scalars ? "public" : "", settings.sum ? "sum" : ""});
  if (job.workers.follow({"mul", curve, key ? &*key : nullptr, choices},
                         settings.sum ? job.sum_work() : job.product_work()))
    return all_done;
  if (settings.parts.explain) write_waiting(STDERR_FILENO, as_bytes(explanation));

  Input input(settings.files.input);
  Output output(settings.files.output, key ? Output::Content::secret : Output::Content::data);
  const Results in_rfc8032 =
      options.format == PointFormat::rfc8032
          ? PointBatch::decode(curve, curve.generator()).encode({.format = options.format})
          : Results();
  RequestReader reader(input.source(), in_rfc8032.size() != 0 ? in_rfc8032[0].point : curve.generator(),
                       scalars, warn);
  return sum ? write_sum(job, *sum, reader, output) : write_products(job, reader, input, output);
}

}  // namespace

void add_mul(Command program, Workers& workers) {
  Command command =
      program.subcommand("mul", "Multiply many points by scalars, in constant time", mul_footer);
  MulSettings& settings = command.action(run_mul);
  settings.workers = &workers;
  settings.curve.add_to(command);
  settings.key.add_to(command);
  settings.files.add_to(command);
  settings.engine.add_format(command);
  settings.engine.add_to(command);
  command
      .option("--radix", "N", settings.radix,
              "How scalars are written. Default: 16, unless they look decimal, which stops it")
      .one_of({"10", "16"});
  command.flag("--sum", settings.sum, "Write only the sum of all the products, or the first error");
  settings.parts.add_to(command, "Allow methods whose time depends on the scalars");
}

}  // namespace parcurve::cli
