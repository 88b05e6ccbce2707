#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace parcurve::cli {

enum ExitStatus : int { all_done = 0, some_failed = 1, unusable = 2 };

/// The part of CLI11 that the programs use. Its header takes so long to compile that only one file includes
/// it.
class Command {
 public:
  class Option {
   public:
    explicit Option(CLI::Option* option) : option_(option) {}
    Option required();
    /// In any letter case.
    Option one_of(const std::vector<std::string>& values);
    Option between(std::size_t least, std::size_t most);

   private:
    CLI::Option* option_;
  };

  /// Parses the arguments of the program that `define` describes, and runs the chosen action. An exception
  /// becomes a message and ExitStatus::unusable.
  static int run(const std::string& name, const std::string& description, int argc, char** argv,
                 const std::function<void(Command)>& define);

  Command subcommand(const std::string& name, const std::string& description, const std::string& footer = "");

  /// `kind` names the value in the help. A value that is not empty or zero beforehand shows as the default.
  /// Lists are separated by commas. The command refuses to write to a file that an option of the kind FILE or
  /// CURVE names.
  template <class T>
  Option option(const std::string& name, const std::string& kind, T& value, const std::string& help);
  /// One value each time that it is given, commas and all.
  void repeated(const std::string& name, const std::string& kind, std::vector<std::string>& values,
                const std::string& help);
  /// Files that are read. It may be repeated, or followed by several, as a shell's pattern gives them.
  Option files(const std::string& name, std::vector<std::string>& paths, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  /// Makes the settings for the options to fill, and calls `perform` on them if this command is chosen.
  template <class Settings>
  Settings& action(ExitStatus (*perform)(const Settings&)) {
    auto settings = std::make_shared<Settings>();
    on_chosen([settings, perform] { return perform(*settings); });
    return *settings;
  }

 private:
  Command(CLI::App* app, ExitStatus* status) : app_(app), status_(status) {}
  void on_chosen(std::function<ExitStatus()> perform);

  CLI::App* app_;
  ExitStatus* status_;
};

}  // namespace parcurve::cli
