#include "protocol/psi/psi.hpp"

#include <utility>

#include "cli/commands/subcommands.hpp"
#include "cli/io/identifier_reader.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* footer =
    R"(Two parties find the identifiers that they share. Each makes a new key for the run.
  A:  parcurve psi mask   --key a.key --column email -i a.csv -o a.masked
  B:  parcurve psi remask --key b.key -i a.masked -o a.remasked
  B:  parcurve psi mask   --key b.key --column email --shuffle -i b.csv -o b.masked
  A:  parcurve psi match  --key a.key --column email -i a.csv --mine a.remasked --theirs b.masked
A learns the shared rows, and each learns how many rows the other has and how many of
them repeat. This holds only if both follow the steps.)";

struct Settings {
  detail::Cluster* cluster = nullptr;
  PrivateKeyOption key;
  Files files;
  EngineOptions engine;
  std::string column;
  psi::MaskOptions how;
  std::string mine;
  std::string theirs;
};

template <class MakeWork, class Step>
ExitStatus run_shared(const Settings& settings, MakeWork make_work, Step step) {
  const PrivateKey key = settings.key.load();
  const Options options = settings.engine.options();
  const detail::Cluster::Work work = make_work(key, options);
  if (settings.cluster->follow(work)) return all_done;
  Input input(settings.files.input);
  Output output(settings.files.output);
  if (output.is_terminal()) throw std::invalid_argument("the output is binary; name a file with -o");
  Progress progress;
  step({*settings.cluster, work, options.threads, [&](std::size_t count) { progress.advance(count); }}, key,
       input.source(), output.sink());
  output.commit();
  return all_done;
}

ExitStatus mask(const Settings& settings) {
  return run_shared(
      settings, detail::masking_work,
      [&](const detail::SharedWork& shared, const PrivateKey& key, const Source& source, const Sink& sink) {
        IdentifierReader reader(source, settings.column);
        mask_on(
            shared, key, [&] { return reader.next(); }, sink, settings.how);
      });
}

ExitStatus remask(const Settings& settings) {
  return run_shared(settings, detail::remasking_work, detail::remask_on);
}

ExitStatus match(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  Input input(settings.files.input);
  Input mine(settings.mine);
  Input theirs(settings.theirs);
  Output output(settings.files.output);
  IdentifierReader reader(input.source(), settings.column);
  std::string rows = reader.row();
  const auto keep_if = [&](bool shared) {
    if (shared) rows += reader.row();
    if (rows.size() >= max_line_bytes) output.write(std::exchange(rows, {}));
  };
  psi::match(
      key, [&] { return reader.next(); }, mine.source(), theirs.source(), keep_if, settings.engine.options());
  output.write(rows);
  output.commit();
  return all_done;
}

Settings& add_step(Command command, ExitStatus (*step)(const Settings&), detail::Cluster& cluster) {
  Settings& settings = command.action(step);
  settings.cluster = &cluster;
  settings.key.add_to(command).required();
  settings.files.add_to(command);
  settings.engine.add_to(command);
  if (step != remask)
    command.option("--column", "NAME", settings.column,
                   "The input is CSV, with the identifiers in this column. Default: one a line");
  return settings;
}

}  // namespace

void add_psi(Command program, detail::Cluster& cluster, bool with_match) {
  Command steps = program.subcommand("psi", "Private set intersection", footer);
  Command masking = steps.subcommand("mask", "Hide identifiers under a key");
  psi::MaskOptions& how = add_step(masking, mask, cluster).how;
  masking.flag("--shuffle", how.shuffle, "Hide their order too; for the party that does not match");
  masking.flag("--trim", how.trim, "Drop white space around each; both parties must agree");
  masking.flag("--lower-case", how.lower_case, "Compare them in lower case; both parties must agree");

  add_step(steps.subcommand("remask", "Hide the other party's masked file under this key too"), remask,
           cluster);
  if (!with_match) return;

  Command matching =
      steps.subcommand("match", "Write the header and the rows of the input that the other party has too",
                       "Identifiers are trimmed and lower-cased as they were for masking.");
  Settings& settings = add_step(matching, match, cluster);
  matching.option("--mine", "FILE", settings.mine, "This party's file, remasked by the other").required();
  matching.option("--theirs", "FILE", settings.theirs, "The other party's masked file").required();
}

}  // namespace parcurve::cli
