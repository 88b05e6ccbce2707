#pragma once

#include "common/command.hpp"
#include "parcurve/curve.hpp"

namespace parcurve::cli {

/// The options that compose a multiplication from parts, with --public-scalars and --explain.
struct MethodOptions {
  Method method;
  bool public_scalars = false;
  bool explain = false;

  /// The text is the help of --public-scalars, whose cost depends on the command.
  void add_to(Command command, const std::string& public_scalars_help);
  Options applied_to(Options options) const;
  /// Under --explain, writes to standard error what a protocol will run with these applied to the options.
  void explain_protocol_if_asked(const Curve& curve, const Options& options) const;
};

}  // namespace parcurve::cli
