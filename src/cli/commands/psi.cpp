#include "protocol/psi/psi.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include "cli/commands/subcommands.hpp"
#include "cli/io/identifier_reader.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/job_terms.hpp"
#include "cli/options/key_options.hpp"
#include "support/text.hpp"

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
  TableOptions table;
  psi::MaskOptions how;
  std::string mine;
  std::string theirs;
};

/// What every process of a cluster must have been told alike.
std::string terms_of(const Settings& settings, const char* step, const PrivateKey& key) {
  const TableOptions& table = settings.table;
  std::ostringstream options;
  options << settings.how.shuffle << settings.how.trim << settings.how.lower_case << table.header_line;
  for (const std::string& text : {table.column, table.separator, table.encoding})
    options << std::quoted(text);
  for (const std::string& word : table.nulls) options << std::quoted(word);
  return job_terms(step, key.curve(), &key, options.str());
}

/// Gives how many points it wrote, or nothing in a process that only follows.
template <class MakeWork, class Step>
std::optional<std::size_t> run_shared(const Settings& settings, const char* name, MakeWork make_work,
                                      Step step) {
  const PrivateKey key = settings.key.load();
  const Options options = settings.engine.options();
  const detail::Cluster::Work work = make_work(key, options);
  if (settings.cluster->follow(terms_of(settings, name, key), work)) return std::nullopt;
  Input input(settings.files.input);
  Output output(settings.files.output);
  if (output.is_terminal()) throw std::invalid_argument("the output is binary; name a file with -o");
  Progress progress;
  step({*settings.cluster, work, options.threads, [&](std::size_t count) { progress.advance(count); }}, key,
       input.source(), output.sink());
  output.commit();
  return progress.done();
}

std::string rows_report(const IdentifierReader& reader, std::size_t used) {
  const std::size_t left_out = reader.rows_read() - used;
  const std::string causes = " (" + std::to_string(left_out - reader.nulls()) + " empty, " +
                             std::to_string(reader.nulls()) + " by --null)";
  return detail::counted(reader.rows_read(), "row") + " read, " + std::to_string(left_out) + " left out" +
         (left_out != 0 ? causes : "") + ", ";
}

ExitStatus mask(const Settings& settings) {
  std::optional<IdentifierReader> reader;
  const auto masked = run_shared(
      settings, "psi mask", detail::masking_work,
      [&](const detail::SharedWork& shared, const PrivateKey& key, const Source& source, const Sink& sink) {
        reader.emplace(source, settings.table, warn, !settings.how.trim);
        mask_on(
            shared, key, [&] { return reader->next(); }, sink, settings.how);
      });
  if (!masked) return all_done;
  report(rows_report(*reader, *masked) + std::to_string(*masked) + " masked");
  if (*masked == 0) warn("the input has no identifiers, so nothing can match");
  return all_done;
}

ExitStatus remask(const Settings& settings) {
  run_shared(settings, "psi remask", detail::remasking_work, detail::remask_on);
  return all_done;
}

ExitStatus match(const Settings& settings) {
  const PrivateKey key = settings.key.load();
  Input input(settings.files.input);
  Input mine(settings.mine);
  Input theirs(settings.theirs);
  Output output(settings.files.output);
  IdentifierReader reader(input.source(), settings.table, warn);
  std::string rows = reader.row();
  std::size_t matched = 0;
  const auto keep_if = [&](bool shared) {
    if (!shared) return;
    ++matched;
    rows += reader.row();
    if (rows.size() >= max_line_bytes) output.write(reader.encoded(std::exchange(rows, {})));
  };
  const std::size_t compared = detail::match_counting(
      key, [&] { return reader.next(); }, mine.source(), theirs.source(), keep_if, settings.engine.options());
  output.write(reader.encoded(rows));
  output.commit();
  report(rows_report(reader, compared) + std::to_string(matched) + " matched");
  if (matched == 0) {
    warn(
        "nothing matched. If some rows should have, the usual causes are: one side forgot --column, or named "
        "another column; the files differ in encoding (--encoding), letter case (--lower-case) or spaces "
        "(--trim); or a spreadsheet changed the numbers");
  }
  return all_done;
}

void add_table_options(Command command, TableOptions& table) {
  command.option("--column", "NAME", table.column,
                 "The input is CSV, with the identifiers in this column. Default: one a line");
  command.option("--separator", "C", table.separator,
                 "One character, or the word tab. Default: the header's comma, semicolon, tab or bar");
  command
      .option("--header-line", "N", table.header_line, "Default: the first of 32 lines that names the column")
      .between(1, 1'000'000'000);
  command.option("--encoding", "NAME", table.encoding,
                 "Such as windows-1252 or utf-16; 'iconv -l' lists them. Default: bytes as they are");
  command.repeated("--null", "WORD", table.nulls, "Leave out the rows with this identifier; may be repeated");
}

Settings& add_step(Command command, ExitStatus (*step)(const Settings&), detail::Cluster& cluster) {
  Settings& settings = command.action(step);
  settings.cluster = &cluster;
  settings.key.add_to(command).required();
  settings.files.add_to(command);
  settings.engine.add_to(command);
  if (step != remask) add_table_options(command, settings.table);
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
                       "Identifiers are trimmed and lower-cased as they were for masking. Give the "
                       "other\ninput options again.");
  Settings& settings = add_step(matching, match, cluster);
  matching.option("--mine", "FILE", settings.mine, "This party's file, remasked by the other").required();
  matching.option("--theirs", "FILE", settings.theirs, "The other party's masked file").required();
}

}  // namespace parcurve::cli
