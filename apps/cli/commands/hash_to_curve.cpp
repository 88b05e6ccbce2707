#include "parcurve/protocol/hash_to_curve.hpp"

#include "cli/commands/subcommands.hpp"
#include "cli/io/answer_lines.hpp"
#include "cli/io/line_reader.hpp"
#include "cli/options/common_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* hash_to_curve_footer =
    R"(Each line, without its ending, is a message of at most 65536 bytes; an empty line is the
empty message. Each answer is a point in hex.)";

constexpr std::size_t max_batch_bytes = std::size_t{8} << 20;

struct HashToCurveSettings {
  CurveOption curve;
  std::string domain;
  Files files;
  EngineOptions engine;
};

ExitStatus run_hash_to_curve(const HashToCurveSettings& settings) {
  const Curve curve = settings.curve.load();
  const Options options = settings.engine.options();
  const std::size_t limit = Dispatcher().batch_size(options);
  Input input(settings.files.input);
  Output output(settings.files.output);
  LineReader lines(input.source());
  for (bool more = true; more;) {
    std::vector<Bytes> messages;
    for (std::size_t bytes = 0; messages.size() < limit && bytes < max_batch_bytes;
         bytes += messages.back().size()) {
      if (!messages.empty() && !lines.has_line() && input.paused()) break;
      const auto line = lines.next();
      more = line.has_value();
      if (!more) break;
      if (line->too_long)
        throw std::runtime_error("line " + std::to_string(line->number) +
                                 " is longer than the limit of 65536 bytes");
      messages.emplace_back(line->text.begin(), line->text.end());
    }
    const Results points = hash_to_curve(curve, as_bytes(settings.domain),
                                         std::vector<ByteView>(messages.begin(), messages.end()), options);
    AnswerLines answers;
    for (std::size_t i = 0; i < points.size(); ++i) answers.add(points[i].point);
    output.write(answers.text());
  }
  output.commit();
  return all_done;
}

}  // namespace

void add_hash_to_curve(Command program) {
  Command command =
      program.subcommand("hash-to-curve", "Hash each line to a point (RFC 9380)", hash_to_curve_footer);
  HashToCurveSettings& settings = command.action(run_hash_to_curve);
  settings.curve.add_to(command).required();
  command.option("--dst", "TAG", settings.domain, "The domain separation tag").required();
  settings.files.add_to(command);
  settings.engine.add_format(command);
  settings.engine.add_to(command);
}

}  // namespace parcurve::cli
