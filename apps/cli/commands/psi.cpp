#include <deque>
#include <iomanip>
#include <sstream>
#include <utility>

#include "cli/commands/subcommands.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/recent_rows.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/key_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/support/option_names.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

constexpr const char* psi_footer =
    R"(Two parties find the identifiers that they share. Each makes a new key for the run.
  A:  parcurve psi mask   --key a.key --column email -i a.csv -o a.masked
  B:  parcurve psi remask --key b.key -i a.masked -o a.remasked
  B:  parcurve psi mask   --key b.key --column email -i b.csv -o b.masked
  A:  parcurve psi match  --key a.key --column email -i a.csv --mine a.remasked --theirs b.masked
A learns the shared rows, and each learns how many distinct identifiers the other has.
This holds only if both follow the steps. Identifiers are compared without regard to
letter case or stray spaces, and one that is ambiguous stops the run.
For the number alone, B gives remask --shuffle, and A runs count instead of match.
For small queries of a large set, B runs index once, instead of mask each time.
For both to learn the rows, each remasks the other's file, and each runs match.
For a later run, keep the keys and files: mask --since masks only what has changed.)";

struct PsiSettings {
  Workers* workers = nullptr;
  PrivateKeyOption key;
  Files files;
  EngineOptions engine;
  TableOptions table;
  psi::MaskOptions how;
  psi::RemaskOptions remasking;
  std::vector<std::string> mine;
  std::vector<std::string> theirs;
  std::vector<std::string> since;
  std::vector<std::string> add_to;
  std::vector<std::string> remove_from;
};

struct OpenFiles {
  explicit OpenFiles(const std::vector<std::string>& paths) {
    if (std::ranges::count(paths, "") != 0) throw std::invalid_argument("the name of a file is empty");
    for (const std::string& path : paths) sources.push_back(inputs.emplace_back(path).source());
  }

  std::deque<Input> inputs;
  psi::Sources sources;
};

/// What every process must have been told alike.
Workers::Job job_of(const PsiSettings& settings, const char* step, const PrivateKey& key) {
  const TableOptions& table = settings.table;
  const psi::MaskOptions& how = settings.how;
  std::ostringstream options;
  options << how.shuffle << how.trim << how.lower_case << how.nfc << how.exact << how.phone << how.keep_order
          << how.old_rules << settings.remasking.raw_key << table.lines << table.multiline
          << table.header_line << std::quoted(table.separator) << std::quoted(table.encoding);
  for (const auto* words : {&table.columns, &how.date_format, &how.null, &how.keep}) {
    for (const std::string& word : *words) options << std::quoted(word);
    options << ',';
  }
  return {step, key.curve(), &key, options.str()};
}

struct Leader {
  const PrivateKey& key;
  const Options& options;
  Progress& progress;
};

/// The leader runs `lead`, and the others work for it.
ExitStatus run_shared(const PsiSettings& settings, const char* step,
                      const std::function<void(const Leader&)>& lead) {
  const PrivateKey key = settings.key.load();
  Options options = settings.engine.options();
  Workers& workers = *settings.workers;
  if (workers.follow(job_of(settings, step, key), psi::work(key, options))) return all_done;
  Progress progress;
  workers.on_progress = [&](std::size_t done) { progress.advance(done); };
  options.dispatcher = &workers;
  lead({key, options, progress});
  return all_done;
}

void require_not_a_terminal(const Output& output) {
  if (output.is_terminal()) throw std::invalid_argument("the output is binary; name a file with -o");
}

IdentifierReader reader_of(Input& input, const TableOptions& table) {
  return {input.source(), table, input.path()};
}

/// Gives step(identifiers, options), and says on which line an identifier could not be used.
template <class Step>
psi::Tally on_identifiers(RecentRows& rows, const PsiSettings& settings, Step step) try {
  psi::MaskOptions how = settings.how;
  how.columns = rows.reader.columns();
  how.names = settings.table.columns;
  return step([&] { return rows.next_field(); }, how);
} catch (const psi::IdentifierError& fault) {
  std::string cause = fault.what();
  cause.erase(0, cause.find(": ") + 2);
  if (const std::string not_utf8 = "the identifier is not UTF-8"; cause.starts_with(not_utf8))
    cause =
        not_utf8 + "; give the file's --encoding, such as windows-1252, or --exact alone to compare bytes";
  throw support::OptionError(at_line(rows[fault.index()].line, cause));
}

void report_rows(const IdentifierReader& reader, const psi::Tally& tally, const std::string& outcome) {
  if (reader.header_line() > 1)
    report("line " + std::to_string(reader.header_line()) + " is taken as the header");
  const std::size_t left_out = reader.rows_read() - tally.used;
  const std::string causes = " (" + std::to_string(left_out - tally.by_null - tally.missing) + " empty, " +
                             (tally.missing != 0 ? std::to_string(tally.missing) + " missing, " : "") +
                             std::to_string(tally.by_null) + " by --null)";
  report(support::counted(reader.rows_read(), "row") + " read, " + std::to_string(left_out) + " left out" +
         (left_out != 0 ? causes : "") + ", " + outcome);
}

/// write(leader, earlier, ...) is the library's step. With earlier files, the report says what has changed.
template <class Write>
ExitStatus hide(const PsiSettings& settings, const char* step, const std::vector<std::string>& earlier,
                const char* done, const Write& write) {
  return run_shared(settings, step, [&](const Leader& leader) {
    Input input(settings.files.input);
    const OpenFiles old(earlier);
    Output output(settings.files.output);
    require_not_a_terminal(output);
    IdentifierReader reader = reader_of(input, settings.table);
    RecentRows recent(reader, false);
    const auto tally = on_identifiers(recent, settings,
                                      [&](const psi::Identifiers& identifiers, const psi::MaskOptions& how) {
                                        return write(leader, old.sources, identifiers, output.sink(), how);
                                      });
    output.commit();
    leader.progress.erase();
    report_rows(reader, tally,
                earlier.empty()
                    ? std::to_string(tally.used) + done
                    : std::to_string(tally.added) + " added, " + std::to_string(tally.removed) + " removed");
    if (tally.used == 0 && earlier.empty()) warn("the input has no identifiers, so nothing can match");
  });
}

ExitStatus mask(const PsiSettings& settings) {
  return hide(settings, "psi mask", settings.since, " masked",
              [](const Leader& leader, const psi::Sources& earlier, const auto&... rest) {
                return earlier.empty() ? psi::mask(leader.key, rest..., leader.options)
                                       : psi::mask_since(leader.key, earlier, rest..., leader.options);
              });
}

ExitStatus index(const PsiSettings& settings) {
  const std::vector<std::string>& old = settings.add_to.empty() ? settings.remove_from : settings.add_to;
  if (settings.add_to.size() + settings.remove_from.size() > 1)
    throw std::invalid_argument(
        "--add-to cannot go with --remove-from, and each takes one index; run one after the other");
  const auto change = settings.add_to.empty() ? psi::remove_from_index : psi::add_to_index;
  return hide(settings, "psi index", old, " indexed",
              [&](const Leader& leader, const psi::Sources& earlier, const auto&... rest) {
                return earlier.empty() ? psi::index(leader.key, rest..., leader.options)
                                       : change(leader.key, earlier[0], rest..., leader.options);
              });
}

ExitStatus remask(const PsiSettings& settings) {
  return run_shared(settings, "psi remask", [&](const Leader& leader) {
    if (settings.workers->remask(leader.key, settings.files, leader.options, settings.how.shuffle,
                                 settings.remasking))
      return;
    Input input(settings.files.input);
    Output output(settings.files.output);
    require_not_a_terminal(output);
    (settings.how.shuffle ? psi::remask_shuffled : psi::remask)(leader.key, input.source(), output.sink(),
                                                                leader.options, settings.remasking);
    output.commit();
  });
}

/// The files of --mine and --theirs.
struct OpenPair {
  OpenPair(const PsiSettings& settings, const PrivateKey& key)
      : mine(settings.mine), theirs(settings.theirs), files(key, mine.sources, theirs.sources) {}

  OpenFiles mine;
  OpenFiles theirs;
  psi::Comparison files;
};

ExitStatus match(const PsiSettings& settings) {
  return run_shared(settings, "psi match", [&](const Leader& leader) {
    Input input(settings.files.input);
    const OpenPair pair(settings, leader.key);
    Output output(settings.files.output);
    // Only the end of the input shows that it is the one that was masked.
    output.hold();
    TableOptions table = settings.table;
    table.lenient = pair.files.mine_is_from_first_release();
    IdentifierReader reader = reader_of(input, table);
    pair.files.require_columns(reader.columns());
    std::string rows = reader.row();
    std::size_t matched = 0;
    RecentRows recent(reader, true);
    std::size_t told = 0;
    const auto keep_if = [&](bool is_shared) {
      const std::string& row = recent[told++].text;
      if (!is_shared) return;
      ++matched;
      rows += row;
      if (rows.size() >= max_line_bytes) {
        output.write(reader.encoded(rows));
        rows.clear();
      }
    };
    const auto tally = on_identifiers(
        recent, settings, [&](const psi::Identifiers& identifiers, const psi::MaskOptions& how) {
          return pair.files.match(identifiers, keep_if, leader.options, how, psi::Verdicts::may_lag);
        });
    leader.progress.erase();
    output.write(reader.encoded(rows));
    output.commit();
    report_rows(reader, tally, std::to_string(matched) + " matched");
  });
}

ExitStatus count(const PsiSettings& settings) {
  return run_shared(settings, "psi count", [&](const Leader& leader) {
    const OpenPair pair(settings, leader.key);
    Output output(settings.files.output);
    if (pair.files.shows_their_order())
      warn(
          "--theirs is not shuffled, so it shows which of the other party's rows are shared, and not only "
          "how many");
    const std::uint64_t number = pair.files.count(leader.options);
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
                 "Such as windows-1252 or utf-16; 'iconv -l' lists them. Default: UTF-8");
  command.flag("--lines", table.lines,
               "Each whole line is an identifier, though the input looks like a table");
  command.flag("--multiline", table.multiline, "A quoted field may hold lines that look like rows");
}

void add_form_options(Command command, psi::MaskOptions& how) {
  command.flag("--exact", how.exact,
               "Compare bytes. By default, fields are trimmed, case-folded and put in NFC");
  command.flag("--trim", how.trim, "With --exact: drop stray white space all the same");
  command.flag("--lower-case", how.lower_case, "Case does not matter, even in tokens or with --exact");
  command.flag("--nfc", how.nfc, "With --exact: compare in Unicode's NFC all the same");
  command.repeated("--date-format", "FORMAT", how.date_format,
                   "Read dates by this format of strptime, such as %d/%m/%Y; may be repeated");
  command.flag("--phone", how.phone, "Read telephone numbers, which need their country code");
  command.repeated("--null", "WORD", how.null,
                   "This means no value, and leaves its row out; may be repeated");
  command.repeated("--keep", "WORD", how.keep, "This is a value, though it looks like none; may be repeated");
  command.flag("--old-rules", how.old_rules, "As --exact, with the --trim and --lower-case of release 0.1.0");
}

PsiSettings& add_step(Command command, ExitStatus (*step)(const PsiSettings&), Workers& workers) {
  PsiSettings& settings = command.action(step);
  settings.workers = &workers;
  settings.key.add_to(command).required();
  if (step != count) settings.files.add_input(command);
  settings.files.add_output(command);
  settings.engine.add_to(command);
  if (step != remask && step != count) {
    add_table_options(command, settings.table);
    add_form_options(command, settings.how);
  }
  if (step == mask || step == match) {
    command.flag("--shuffle", settings.how.shuffle,
                 "The default: the masked file shows no order and no repeats");
    command.flag("--keep-order", settings.how.keep_order,
                 "Mask in constant memory; the file then shows the rows' order and repeats");
  }
  if (step == match || step == count) {
    command.files("--mine", settings.mine, "This party's files, remasked by the other, oldest first")
        .required();
    command
        .files("--theirs", settings.theirs,
               "The other party's files, oldest first: masked, indexes, or remasked with this key, which is "
               "quickest")
        .required();
  }
  if (step == mask) {
    command.files("--since", settings.since,
                  "All this key's earlier masked files, oldest first. The input is the whole list, and only "
                  "its changes are written");
  }
  if (step == index) {
    command.repeated("--add-to", "FILE", settings.add_to,
                     "Write this key's older index again, with the input's identifiers added");
    command.repeated("--remove-from", "FILE", settings.remove_from, "The same, with them removed");
  }
  return settings;
}

}  // namespace

PsiCommands add_psi(Command program, Workers& workers) {
  Command steps = program.subcommand("psi", "Private set intersection", psi_footer);
  add_step(steps.subcommand("mask", "Hide identifiers under a key"), mask, workers);

  Command remasking = steps.subcommand("remask", "Hide the other party's masked file under this key too");
  PsiSettings& settings = add_step(remasking, remask, workers);
  remasking.flag("--shuffle", settings.how.shuffle,
                 "Shuffle it and drop repeats, so that it can only be counted");
  remasking.flag(
      "--raw-key", settings.remasking.raw_key,
      "For a query of an index or masked file that release 0.1.0 made. The key must serve nothing else");

  add_step(
      steps.subcommand("match", "Write the header and the rows of the input that the other party has too",
                       "It takes the options that mask had. The normal form also follows from --mine."),
      match, workers);
  add_step(steps.subcommand("count", "Print how many distinct identifiers the parties share"), count,
           workers);
  add_step(steps.subcommand("index", "Hide identifiers in a file that serves many queries as --theirs",
                            "Keep the key, to remask each query with. Anyone who has the index, and whose "
                            "queries\nyou remask, can test any guess."),
           index, workers);
  return {steps, remasking};
}

}  // namespace parcurve::cli
