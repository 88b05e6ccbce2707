#include "cli/options/command.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

namespace parcurve::cli {

Command::Option Command::Option::required() { return Option(option_->required()); }

Command::Option Command::Option::one_of(const std::vector<std::string>& values) {
  return Option(option_->transform(CLI::IsMember(values, CLI::ignore_case)));
}

Command::Option Command::Option::between(std::size_t least, std::size_t most) {
  return Option(
      option_->check(CLI::Range(static_cast<long>(least), static_cast<long>(most)).description("")));
}

int Command::run(const std::string& name, const std::string& description, int argc, char** argv,
                 const std::function<void(Command)>& define) {
  // A closed pipe is then a failed write like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  ExitStatus status = all_done;
  CLI::App app(description, name);
  try {
    app.set_version_flag("--version", name + " " PARCURVE_VERSION);
    define(Command(&app, &status));
    app.parse(argc, argv);
    return status;
  } catch (const CLI::ExtrasError&) {
    // CLI11 would repeat the argument, and a stray one may be a scalar.
    std::cerr << name << ": an argument is not one that this command takes; see --help\n";
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return all_done;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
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
template Command::Option Command::option(Text, Text, std::vector<std::string>&, Text);
template Command::Option Command::option(Text, Text, std::vector<std::size_t>&, Text);

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::on_chosen(std::function<ExitStatus()> perform) {
  app_->callback([perform = std::move(perform), status = status_] { *status = perform(); });
}

}  // namespace parcurve::cli
