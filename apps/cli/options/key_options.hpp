#pragma once

#include "common/command.hpp"
#include "parcurve/protocol/keys.hpp"

/// The options that name keys. A fault in a key's file comes with the file's name.
namespace parcurve::cli {

struct PasswordOption {
  std::string path;

  void add_to(Command command, const std::string& help);
  /// The file's first line. If that has a byte-order mark or a CR, it follows with those too, as OpenSSL
  /// would read it. None if the option was left out.
  std::vector<Bytes> load() const;
};

struct PrivateKeyOption {
  std::string path;
  PasswordOption password;

  Command::Option add_to(Command command);
  PrivateKey load() const;
  std::optional<PrivateKey> load_if_given() const;
};

struct PublicKeyOption {
  std::string path;

  Command::Option add_to(Command command, const std::string& name);
  /// See PublicKey::read_expecting.
  PublicKey load(const Curve* expected = nullptr) const;
};

}  // namespace parcurve::cli
