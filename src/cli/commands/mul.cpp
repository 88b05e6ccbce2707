#include "cli/commands/subcommands.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/request_reader.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/job_terms.hpp"
#include "cli/options/key_options.hpp"
#include "research/method.hpp"
#include "research/plan.hpp"
#include "support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer =
    R"(A request is a line: a hex scalar, then a hex SEC 1 point or G for the generator, with
a space, tab, comma or semicolon between them. Blank lines, # comments and a
'scalar,point' header are skipped. A line holds at most 65536 bytes. With --key, a
line holds only the point.

Each answer is a line of hex, 00 for infinity. A request that fails gets
'error: line N: CAUSE' in its place, the others are still answered, and the exit
status is 1. With x25519 and x448, scalars, points and answers are RFC 7748's strings.

The last five options compose the multiplication from parts. Each that is left out
takes the best value that fits the others. The algorithm 'tuned', the default, is the
fast path for batches; any other runs one request at a time.

Example:
  echo '2 G' | parcurve mul --curve P-256)";

struct Settings {
  detail::Cluster* cluster = nullptr;
  CurveOption curve;
  PrivateKeyOption key;
  Files files;
  EngineOptions engine;
  bool public_scalars = false;
  bool explain = false;
  Method method;
};

// Requests and results pass between processes as fields, each after its length.

void append_field(Bytes& message, ByteView field) {
  const auto size = static_cast<std::uint32_t>(field.size());
  for (const int shift : {16, 8, 0}) message.push_back(static_cast<std::uint8_t>(size >> shift));
  message.resize(message.size() + size);
  if (size != 0) std::memcpy(&message[message.size() - size], field.data(), size);
}

ByteView take_field(ByteView& message) {
  const ByteView field = message.subspan(3, message[0] << 16 | message[1] << 8 | message[2]);
  message = message.subspan(3 + field.size());
  return field;
}

/// Scalars and points in turn, to a status byte and a product for each. With a key, its scalar serves them
/// all.
Bytes multiply_share(const Curve& curve, const std::optional<PrivateKey>& key, const Options& options,
                     ByteView share) {
  std::vector<Request> requests;
  std::vector<ByteView> points;
  while (!share.empty()) {
    const ByteView scalar = take_field(share);
    requests.push_back({scalar, points.emplace_back(take_field(share))});
  }
  const Results results =
      key ? curve.multiply(key->scalar(), points, options) : curve.multiply(requests, options);
  Bytes answers;
  answers.reserve(results.size() * (4 + curve.generator().size()));
  for (std::size_t i = 0; i < results.size(); ++i) {
    answers.push_back(static_cast<std::uint8_t>(results[i].status));
    append_field(answers, results[i].point);
  }
  return answers;
}

/// Says what to change, for the shapes that other tools write.
std::string_view cause_of(Status status, const Curve& curve, std::size_t point_size) {
  if (status != Status::malformed_point || curve.parameters().rfc7748) return describe(status);
  if (point_size == 2 * curve.field_size())
    return "the point is malformed: it has the length of x and y with no prefix; put 04 before them";
  if (point_size == curve.field_size())
    return "the point is malformed: it has the length of x with no prefix; put 02 before it, or 03 for the "
           "other y";
  if (point_size == 1 + 2 * curve.field_size())
    return "the point is malformed: its prefix must be 04, or whichever of 06 and 07 fits its y";
  return describe(status);
}

AnswerLines answer(const Curve& curve, detail::Cluster& cluster, const detail::Cluster::Work& work,
                   const RequestLines& batch) {
  const auto share = [&](std::size_t first, std::size_t count) {
    Bytes message;
    message.reserve(batch.bytes.size() / cluster.size() + 6 * count);
    for (const auto& entry : std::span(batch.entries).subspan(first, count)) {
      if (!entry.fault.empty()) continue;
      append_field(message, batch.request(entry).scalar);
      append_field(message, batch.request(entry).point);
    }
    return message;
  };
  const Bytes answers = cluster.map(batch.entries.size(), share, work);
  ByteView rest = answers;
  AnswerLines lines;
  for (const auto& entry : batch.entries) {
    if (!entry.fault.empty()) {
      lines.add_error(entry.line, entry.fault);
      continue;
    }
    const auto status = static_cast<Status>(rest[0]);
    rest = rest.subspan(1);
    const ByteView product = take_field(rest);
    status == Status::ok ? lines.add(product)
                         : lines.add_error(entry.line, cause_of(status, curve, entry.point_size));
  }
  return lines;
}

ExitStatus run(const Settings& settings) {
  const auto key = settings.key.path.empty() ? std::nullopt : std::optional(settings.key.load());
  if (!key && !settings.key.password.path.empty()) throw std::invalid_argument("--password-file needs --key");
  if (!key && settings.curve.given.empty())
    throw std::invalid_argument("--curve is required, unless --key is given");
  const Curve curve = settings.curve.given.empty() ? key->curve() : settings.curve.load();
  if (key) require_same_curve(key->curve(), curve);
  Options options = settings.engine.options();
  options.public_scalars = settings.public_scalars;
  options.method = settings.method;
  // Refuses a combination that cannot work before any input is read.
  curve.multiply(std::span<const Request>(), options);
  const detail::Cluster::Work work = [&](ByteView share) {
    return multiply_share(curve, key, options, share);
  };
  detail::Cluster& cluster = *settings.cluster;
  const Method& m = options.method;
  const std::string choices = detail::joined(
      std::array<std::string, 7>{settings.engine.format, m.field, m.coordinates, m.algorithm, m.executor,
                                 m.strategy, options.public_scalars ? "public" : ""});
  if (cluster.follow(job_terms("mul", curve, key ? &*key : nullptr, choices), work)) return all_done;
  if (settings.explain) write_waiting(STDERR_FILENO, as_bytes(detail::explain_method(curve, options)));

  Input input(settings.files.input);
  Output output(settings.files.output);
  const ScalarField scalars = key                          ? ScalarField::absent
                              : curve.parameters().rfc7748 ? ScalarField::bytes
                                                           : ScalarField::number;
  RequestReader reader(input.source(), curve.generator(), scalars, warn);
  Progress progress;
  std::size_t failures = 0;
  for (RequestLines batch;
       reader.read(batch, cluster.batch_size(options.threads), [&] { return input.paused(); });) {
    const AnswerLines lines = answer(curve, cluster, work, batch);
    failures += lines.failures();
    progress.erase();
    output.write(lines.text());
    progress.advance(batch.entries.size());
  }
  output.commit();
  progress.erase();
  if (failures != 0) report("failed requests: " + std::to_string(failures) + "; see their error lines");
  return failures == 0 ? all_done : some_failed;
}

}  // namespace

void add_mul(Command program, detail::Cluster& cluster) {
  Command command = program.subcommand("mul", "Multiply many points by scalars, in constant time", footer);
  Settings& settings = command.action(run);
  settings.cluster = &cluster;
  settings.curve.add_to(command);
  settings.key.add_to(command);
  settings.files.add_to(command);
  settings.engine.add_format(command);
  settings.engine.add_to(command);
  command.flag("--public-scalars", settings.public_scalars,
               "Allow methods whose time depends on the scalars");
  command.flag("--explain", settings.explain,
               "Write the parts, back end and threads that will run to standard error");
  detail::PartNames names = detail::part_names();
  names.algorithms.emplace(names.algorithms.begin(), detail::tuned_name);
  Method& method = settings.method;
  command.option("--field", "NAME", method.field, "The field arithmetic").one_of(names.fields);
  command.option("--coordinates", "NAME", method.coordinates, "The coordinate system")
      .one_of(names.coordinates);
  command.option("--algorithm", "NAME", method.algorithm, "How one product is computed")
      .one_of(names.algorithms);
  command.option("--executor", "NAME", method.executor, "How a point formula runs").one_of(names.executors);
  command.option("--strategy", "NAME", method.strategy, "How threads share the requests")
      .one_of(names.strategies);
}

}  // namespace parcurve::cli
