#include <array>
#include <sstream>

#include "cli/commands/subcommands.hpp"
#include "cli/options/common_options.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "parcurve/protocol/psi.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

struct PsiInspectSettings {
  std::string file;
  CurveOption curve;
  EngineOptions engine;
};

const char* yes_or_no(bool setting) { return setting ? "yes" : "no"; }

const char* order_of(const psi::FileInfo& info) {
  if (info.stage == psi::Stage::index) return "yes, as every index is, without repeats";
  return info.shuffled_by_remasker ? "yes, by remask, without repeats" : yes_or_no(info.how.shuffle);
}

ExitStatus run_psi_inspect(const PsiInspectSettings& settings) {
  const auto curve = settings.curve.given.empty() ? std::nullopt : std::optional(settings.curve.load());
  const Options options = settings.engine.options();
  const psi::FileInfo info =
      naming_file(settings.file, [&] { return psi::inspect(Input(settings.file).source(), curve, options); });
  constexpr std::array stages{"masked", "remasked", "index"};
  std::ostringstream text;
  text << "version: " << info.version << "\nstage: " << stages.at(static_cast<std::size_t>(info.stage))
       << "\ncurve: " << (info.curve ? support::printable(info.curve->name()) : "not built in")
       << "\nrows: " << (info.rows ? std::to_string(*info.rows) : "unknown")
       << "\ncolumns: " << info.how.columns << "\ntrim: " << yes_or_no(info.how.trim)
       << "\nlower-case: " << yes_or_no(info.how.lower_case) << "\nnfc: " << yes_or_no(info.how.nfc)
       << "\nshuffled: " << order_of(info) << '\n';
  // Release 0.1.0 recorded no more.
  if (info.version > (info.stage == psi::Stage::index ? 1 : 2)) {
    text << "exact: " << yes_or_no(info.how.exact) << "\nold-rules: " << yes_or_no(info.how.old_rules)
         << "\nphone: " << yes_or_no(info.how.phone) << '\n';
    for (const std::string& format : info.how.date_format)
      text << "date-format: " << support::printable(format) << '\n';
  }
  if (info.removed) text << "update: yes\nremoved: " << *info.removed << '\n';
  text << "masked-by: " << to_hex(info.masked_by) << '\n';
  if (!info.remasked_by.empty()) text << "remasked-by: " << to_hex(info.remasked_by) << '\n';
  write_all("-", text.str());
  if (!info.rows)
    warn("the checksum is right, but counting and checking the points needs the file of their --curve");
  return all_done;
}

}  // namespace

void add_psi_inspect(Command steps) {
  Command command = steps.subcommand("inspect", "Say what a file is, and check all of it",
                                     "--curve is needed only for a curve from a file.");
  PsiInspectSettings& settings = command.action(run_psi_inspect);
  command.option("file", "FILE", settings.file, "A masked or remasked file, or an index").required();
  settings.curve.add_to(command);
  settings.engine.add_to(command);
}

}  // namespace parcurve::cli
