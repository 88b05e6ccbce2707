#pragma once

#include "common/command.hpp"
#include "parcurve/protocol/ecdsa.hpp"

namespace parcurve::cli {

/// What `sign` and `verify` share.
struct SignatureArguments {
  std::string hash = "sha256";
  std::string format = "der";
  std::string scheme;
  bool low_s = false;
  bool allow_weak = false;
  bool prehashed = false;

  void add_to(Command command, const std::string& low_s_help);
  SignatureOptions options() const;
  /// The digest of the input or, if that is prehashed, the input itself.
  Bytes digest_of(const Source& input) const;
};

}  // namespace parcurve::cli
