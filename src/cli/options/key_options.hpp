#pragma once

#include "cli/options/command.hpp"
#include "parcurve/protocol/hash.hpp"
#include "parcurve/protocol/keys.hpp"

/// The options that name keys and hashes. A fault in a key's file comes with the file's name.
namespace parcurve::cli {

struct PrivateKeyOption {
  std::string path;

  Command::Option add_to(Command command);
  PrivateKey load() const;
};

struct PublicKeyOption {
  std::string path;

  void add_to(Command command, const std::string& name);
  PublicKey load() const;
};

struct HashOption {
  std::string name = "sha256";

  void add_to(Command command);
  Hash hash() const;
};

}  // namespace parcurve::cli
