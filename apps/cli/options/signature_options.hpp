#pragma once

#include "common/command.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {

/// What `sign`, `verify` and `verify-batch` share. A string is empty if its option was not given.
struct SignatureArguments {
  std::string hash;
  std::string format;
  std::string scheme;
  std::string rules;
  bool low_s = false;
  bool allow_weak = false;
  bool prehashed = false;

  void add_to(Command command, const std::string& low_s_help, const std::string& prehashed_help);
  Command::Option add_scheme(Command command, const std::string& help);
  void add_rules(Command command);
  /// With the scheme resolved, for a key on this curve. Throws if an option is given that the scheme does not
  /// have.
  SignatureOptions options(const Curve& curve) const;
  /// The digest of the input or, if that is prehashed, the input itself.
  Bytes digest_of(const Source& input, Hash by) const;
};

}  // namespace parcurve::cli
