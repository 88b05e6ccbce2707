#include "common/command.hpp"

#include <CLI/CLI.hpp>
#include <optional>
#include <sstream>

#include "common/output.hpp"
#include "common/process.hpp"
#include "parcurve/support/nearest.hpp"
#include "parcurve/support/option_names.hpp"

namespace parcurve::cli {
namespace {

/// Whether a word may be shown. A stray argument may be a scalar, which has digits or only the letters of
/// hex.
bool is_name(const std::string& word) {
  const std::string lower = support::lower_case(word);
  return lower.size() <= 32 && lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_") == std::string::npos &&
         (lower.size() <= 6 || lower.find_first_not_of("abcdef-") != std::string::npos);
}

/// An unknown name comes first, since it is often why a required option or subcommand is missing.
std::string describe(const CLI::ParseError& error, const CLI::App& program) {
  const CLI::App* command = &program;
  while (!command->get_subcommands().empty()) command = command->get_subcommands()[0];
  std::vector<std::string> options;
  std::vector<std::string> subcommands;
  for (const CLI::Option* option : command->get_options()) {
    for (const std::string& name : option->get_lnames()) options.push_back("--" + name);
  }
  for (const CLI::App* subcommand : command->get_subcommands({}))
    subcommands.push_back(subcommand->get_name());

  for (const std::string& argument : program.remaining(true)) {
    const bool is_option = argument.starts_with('-');
    const std::string word = argument.substr(0, argument.find('='));
    const auto& known = is_option ? options : subcommands;
    if (known.empty() || word == "--" || word == "-" || !is_name(word)) continue;
    return std::string(is_option ? "unknown option " : "unknown subcommand ") + word + "; the nearest is " +
           support::nearest(word, known) + "; see --help";
  }
  // CLI11 would repeat the argument.
  if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr)
    return "an argument is not one that this command takes; see --help";
  return support::printable(error.what(), 1000) + "; see --help";
}

/// Every option of the kind FILE or CURVE, other than --output, names a file that is read.
void require_no_input_overwritten(const CLI::App& command) {
  std::string output;
  std::vector<std::string> inputs;
  for (const CLI::Option* option : command.get_options()) {
    const std::string kind = option->get_type_name();
    const std::string given = option->empty() ? "" : option->results().back();
    if (option->check_lname("output")) {
      output = given;
    } else if (kind == "FILE" && (!given.empty() || option->check_lname("input"))) {
      inputs.push_back(given);
      inputs.insert(inputs.end(), option->results().begin(), option->results().end());
    } else if (const std::size_t suffix = support::lower_case(given).rfind(".json");
               kind == "CURVE" && suffix != given.npos) {
      inputs.push_back(given.substr(0, suffix + 5));
    }
  }
  for (const std::string& input : inputs) require_apart(output, input);
}

}  // namespace

Command::Option Command::Option::required() { return Option(option_->required()); }

Command::Option Command::Option::one_of(const std::vector<std::string>& values) {
  // A build may have left out all the values. The library then refuses one, and says why.
  if (values.empty()) return *this;
  return Option(option_->transform(CLI::IsMember(values, CLI::ignore_case)));
}

Command::Option Command::Option::between(std::size_t least, std::size_t most) {
  return Option(
      option_->check(CLI::Range(static_cast<long>(least), static_cast<long>(most)).description("")));
}

int Command::run(const std::string& name, const std::string& description, int argc, char** argv,
                 const std::function<void(Command)>& define) {
  const ProcessGuard guard;
  ExitStatus status = all_done;
  CLI::App app(description, name);
  try {
    app.set_version_flag("--version", name + " " PARCURVE_VERSION);
    define(Command(&app, &status));
    try {
      app.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app.exit(request, text);
      write_all("-", text.str());
    }
    return status;
  } catch (const CLI::ParseError& error) {
    report(describe(error, app));
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const support::OptionError& error) {
    report(support::with_options_spelled(error.what(), support::as_command_option));
  } catch (const std::exception& error) {
    report(error.what());
  }
  return unusable;
}

Command Command::subcommand(const std::string& name, const std::string& description,
                            const std::string& footer) {
  app_->require_subcommand(1);
  return {app_->add_subcommand(name, description)->require_subcommand(0)->footer(footer), status_};
}

template <class T>
Command::Option Command::option(const std::string& name, const std::string& kind, T& value,
                                const std::string& help) {
  CLI::Option* option = app_->add_option(name, value, help)->type_name(kind);
  if (value != T{}) option->capture_default_str();
  if constexpr (std::is_same_v<T, std::vector<std::size_t>> || std::is_same_v<T, std::vector<std::string>>) {
    option->delimiter(',');
  }
  return Option(option);
}

using Text = const std::string&;
template Command::Option Command::option(Text, Text, std::string&, Text);
template Command::Option Command::option(Text, Text, std::size_t&, Text);
template Command::Option Command::option(Text, Text, std::optional<std::size_t>&, Text);
template Command::Option Command::option(Text, Text, std::vector<std::string>&, Text);
template Command::Option Command::option(Text, Text, std::vector<std::size_t>&, Text);

void Command::repeated(const std::string& name, const std::string& kind, std::vector<std::string>& values,
                       const std::string& help) {
  app_->add_option(name, values, help)->type_name(kind)->allow_extra_args(false);
}

Command::Option Command::files(const std::string& name, std::vector<std::string>& paths,
                               const std::string& help) {
  return Option(app_->add_option(name, paths, help)->type_name("FILE"));
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::on_chosen(std::function<ExitStatus()> perform) {
  app_->callback([perform = std::move(perform), status = status_, command = app_] {
    require_no_input_overwritten(*command);
    *status = perform();
  });
}

}  // namespace parcurve::cli
