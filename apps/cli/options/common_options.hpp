#pragma once

#include "common/command.hpp"
#include "parcurve/curve.hpp"

/// The options that several subcommands share.
namespace parcurve::cli {

struct Files {
  std::string input;
  std::string output;

  void add_input(Command command);
  void add_output(Command command);
  void add_to(Command command) {
    add_input(command);
    add_output(command);
  }
};

struct CurveOption {
  std::string given;

  Command::Option add_to(Command command);
  Curve load() const;
  /// For a command that takes a key, named by `option`, in place of the curve. The key's may be null.
  Curve load_or(const Curve* of_key, const std::string& option) const;
};

struct EngineOptions {
  std::string format = "compressed";
  std::string backend = "automatic";
  std::size_t threads = 0;
  std::optional<std::size_t> device;

  void add_format(Command command);
  void add_to(Command command);
  /// With the thread count resolved. Throws if this machine lacks the back end.
  Options options() const;
};

}  // namespace parcurve::cli
