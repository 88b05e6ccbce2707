#pragma once

#include "cli/options/command.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/protocol/hash.hpp"

namespace parcurve::cli {

/// What `sign` and `verify` share.
struct SignatureOptions {
  std::string hash_name = "sha256";
  std::string format = "der";
  bool low_s = false;
  bool prehashed = false;

  void add_to(Command command, const std::string& low_s_help);
  Hash hash() const;
  /// The digest of the file or, if that is prehashed, the file itself.
  Bytes digest_of(const std::string& path) const;

  /// A signature from DER to what the options ask for.
  Bytes write(ByteView der, const Curve& curve) const;
  /// And back. Throws std::invalid_argument if it is not in that form, saying what it looks like.
  Bytes read(ByteView signature, const Curve& curve) const;
};

/// On some curves, other tools mean another scheme by a signature.
void warn_of_other_schemes(const Curve& curve);

}  // namespace parcurve::cli
