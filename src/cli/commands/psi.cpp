#include "protocol/psi/psi.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include "cli/commands/psi_inspect.hpp"
#include "cli/commands/psi_shared_files.hpp"
#include "cli/commands/subcommands.hpp"
#include "cli/io/identifier_reader.hpp"
#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/job_terms.hpp"
#include "cli/options/key_options.hpp"
#include "protocol/psi/text_cleaner.hpp"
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
them repeat. This holds only if both follow the steps.
For the number alone, B gives remask --shuffle, and A runs count instead of match.
For small queries of a large set, B runs index once, instead of mask each time.)";

struct Settings {
  detail::Cluster* cluster = nullptr;
  PrivateKeyOption key;
  Files files;
  EngineOptions engine;
  TableOptions table;
  psi::MaskOptions how;
  std::string mine;
  std::string theirs;
  bool shared_files = false;
};

/// What every process of a cluster must have been told alike.
std::string terms_of(const Settings& settings, const char* step, const PrivateKey& key) {
  const TableOptions& table = settings.table;
  const psi::MaskOptions& how = settings.how;
  std::ostringstream options;
  options << how.shuffle << how.trim << how.lower_case << how.nfc << settings.shared_files
          << table.header_line;
  for (const std::string& name : table.columns) options << std::quoted(name) << ',';
  options << std::quoted(table.separator) << std::quoted(table.encoding);
  for (const std::string& word : table.nulls) options << std::quoted(word);
  return job_terms(step, key.curve(), &key, options.str());
}

struct Leader {
  const PrivateKey& key;
  const detail::SharedWork& shared;
  Progress& progress;
};

/// The leader runs `lead`, and the others work for it.
ExitStatus run_shared(const Settings& settings, const char* step,
                      const std::function<void(const Leader&)>& lead) {
  const PrivateKey key = settings.key.load();
  const Options options = settings.engine.options();
  detail::Cluster::Work work = detail::psi_work(key.curve(), &key, options);
  if (settings.shared_files) work = on_parts_of_files(work);
  if (settings.cluster->follow(terms_of(settings, step, key), work)) return all_done;
  Progress progress;
  const auto advance = [&](std::size_t count) { progress.advance(count); };
  lead({key, {*settings.cluster, work, options, advance}, progress});
  return all_done;
}

void require_not_a_terminal(const Output& output) {
  if (output.is_terminal()) throw std::invalid_argument("the output is binary; name a file with -o");
}

/// A lone --column that is empty, as a script may give, names none.
TableOptions table_of(const Settings& settings) {
  TableOptions table = settings.table;
  if (table.columns == std::vector{std::string()}) table.columns.clear();
  return table;
}

/// Gives step(identifiers), and says on which line one could not be used.
template <class Step>
std::size_t on_identifiers(IdentifierReader& reader, Step step) try {
  return step([&] { return reader.next(); });
} catch (const detail::BadIdentifier& fault) {
  throw std::invalid_argument(at_line(reader.line(), fault.what()));
}

std::string rows_report(const IdentifierReader& reader, std::size_t used) {
  const std::size_t left_out = reader.rows_read() - used;
  const std::string causes = " (" + std::to_string(left_out - reader.nulls()) + " empty, " +
                             std::to_string(reader.nulls()) + " by --null)";
  return detail::counted(reader.rows_read(), "row") + " read, " + std::to_string(left_out) + " left out" +
         (left_out != 0 ? causes : "") + ", ";
}

ExitStatus hide(const Settings& settings, const char* step, decltype(&detail::mask_on) write,
                const char* done) {
  return run_shared(settings, step, [&](const Leader& leader) {
    Input input(settings.files.input);
    Output output(settings.files.output);
    require_not_a_terminal(output);
    IdentifierReader reader(input.source(), table_of(settings), warn, !settings.how.trim);
    psi::MaskOptions how = settings.how;
    how.columns = reader.columns();
    const std::size_t used = on_identifiers(reader, [&](const psi::Identifiers& identifiers) {
      return write(leader.shared, leader.key, identifiers, output.sink(), how);
    });
    output.commit();
    report(rows_report(reader, used) + std::to_string(used) + done);
    if (used == 0) warn("the input has no identifiers, so nothing can match");
  });
}

ExitStatus mask(const Settings& settings) { return hide(settings, "psi mask", detail::mask_on, " masked"); }
ExitStatus index(const Settings& settings) {
  return hide(settings, "psi index", detail::index_on, " indexed");
}

ExitStatus remask(const Settings& settings) {
  if (settings.shared_files && settings.how.shuffle)
    throw std::invalid_argument("--shuffle needs every point on rank 0, so it cannot go with --shared-files");
  return run_shared(settings, "psi remask", [&](const Leader& leader) {
    if (settings.shared_files) return remask_shared_files(leader.shared, leader.key, settings.files);
    Input input(settings.files.input);
    Output output(settings.files.output);
    require_not_a_terminal(output);
    remask_on(leader.shared, leader.key, input.source(), output.sink(), settings.how.shuffle);
    output.commit();
  });
}

/// The files of --mine and --theirs.
struct OpenPair {
  OpenPair(const Settings& settings, const PrivateKey& key)
      : mine(settings.mine), theirs(settings.theirs), files(key, my_source, their_source) {}

  Input mine;
  Input theirs;
  Source my_source = mine.source();
  Source their_source = theirs.source();
  detail::PsiPair files;
};

void warn_of_no_match() {
  warn(
      "nothing matched. If some rows should have, the usual causes are: one side forgot --column, or named "
      "another column or another order of them; the files differ in encoding (--encoding), letter case "
      "(--lower-case), spaces (--trim) or the form of accents (--nfc); or a spreadsheet changed the numbers");
}

ExitStatus match(const Settings& settings) {
  return run_shared(settings, "psi match", [&](const Leader& leader) {
    Input input(settings.files.input);
    const OpenPair pair(settings, leader.key);
    Output output(settings.files.output);
    IdentifierReader reader(input.source(), table_of(settings), warn);
    pair.files.require_columns(reader.columns());
    std::string rows = reader.row();
    std::size_t matched = 0;
    const auto keep_if = [&](bool is_shared) {
      if (!is_shared) return;
      ++matched;
      leader.progress.erase();
      rows += reader.row();
      if (rows.size() >= max_line_bytes) output.write(reader.encoded(std::exchange(rows, {})));
    };
    const std::size_t compared = on_identifiers(reader, [&](const psi::Identifiers& identifiers) {
      return match_on(leader.shared, leader.key, identifiers, pair.files, keep_if);
    });
    leader.progress.erase();
    output.write(reader.encoded(rows));
    output.commit();
    report(rows_report(reader, compared) + std::to_string(matched) + " matched");
    if (matched == 0) warn_of_no_match();
  });
}

ExitStatus count(const Settings& settings) {
  return run_shared(settings, "psi count", [&](const Leader& leader) {
    const OpenPair pair(settings, leader.key);
    Output output(settings.files.output);
    if (pair.files.shows_their_order()) {
      warn(
          "--theirs is not shuffled, so it shows which of the other party's rows are shared, and not only "
          "how "
          "many; they should give mask --shuffle");
    }
    const std::uint64_t number = count_on(leader.shared, leader.key, pair.files);
    leader.progress.erase();
    output.write(std::to_string(number) + '\n');
    output.commit();
  });
}

void add_table_options(Command command, TableOptions& table) {
  command.repeated("--column", "NAME", table.columns,
                   "The input is CSV, with the identifiers in this column; several make one identifier. "
                   "Default: one a line");
  command.option("--separator", "C", table.separator,
                 "One character, or the word tab. Default: the header's comma, semicolon, tab or bar");
  command
      .option("--header-line", "N", table.header_line, "Default: the first of 32 lines that names the column")
      .between(1, 1'000'000'000);
  command.option("--encoding", "NAME", table.encoding,
                 "Such as windows-1252 or utf-16; 'iconv -l' lists them. Default: bytes as they are");
  command.repeated("--null", "WORD", table.nulls,
                   "Leave out the rows that have this in an identifier; may be repeated");
}

Settings& add_step(Command command, ExitStatus (*step)(const Settings&), detail::Cluster& cluster) {
  Settings& settings = command.action(step);
  settings.cluster = &cluster;
  settings.key.add_to(command).required();
  if (step != count) settings.files.add_input(command);
  settings.files.add_output(command);
  settings.engine.add_to(command);
  if (step != remask && step != count) add_table_options(command, settings.table);
  if (step == mask || step == index) {
    command.flag("--trim", settings.how.trim, "Drop white space around each; both parties must agree");
    command.flag("--lower-case", settings.how.lower_case,
                 "Compare them in lower case; both parties must agree");
    command.flag("--nfc", settings.how.nfc, "Compare them in Unicode's NFC; both parties must agree");
  }
  if (step == match || step == count) {
    command.option("--mine", "FILE", settings.mine, "This party's file, remasked by the other").required();
    command.option("--theirs", "FILE", settings.theirs, "The other party's masked file or index").required();
  }
  return settings;
}

}  // namespace

void add_psi(Command program, detail::Cluster& cluster, bool many_machines) {
  Command steps = program.subcommand("psi", "Private set intersection", footer);
  Command masking = steps.subcommand("mask", "Hide identifiers under a key");
  masking.flag("--shuffle", add_step(masking, mask, cluster).how.shuffle,
               "Hide their order too; for the party that does not match");

  Command remasking = steps.subcommand("remask", "Hide the other party's masked file under this key too");
  Settings& settings = add_step(remasking, remask, cluster);
  remasking.flag("--shuffle", settings.how.shuffle,
                 "Shuffle it and drop repeats, so that it can only be counted");
  if (many_machines) {
    remasking.flag("--shared-files", settings.shared_files,
                   "Every rank sees -i and -o at the same paths, and reads and writes its own part");
  }

  add_step(steps.subcommand(
               "match", "Write the header and the rows of the input that the other party has too",
               "--trim, --lower-case and --nfc follow from --mine. Give the other input options again."),
           match, cluster);
  add_step(steps.subcommand("count", "Print how many distinct identifiers the parties share"), count,
           cluster);
  add_step(steps.subcommand("index", "Hide identifiers in a file that serves many queries as --theirs",
                            "Keep the key, to remask each query with. Anyone who has the index, and whose "
                            "queries\nyou remask, can test any guess."),
           index, cluster);
  if (!many_machines) add_psi_inspect(steps);
}

}  // namespace parcurve::cli
