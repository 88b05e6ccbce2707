#include "cli/options/key_options.hpp"

#include "cli/io/line_reader.hpp"
#include "common/input.hpp"
#include "parcurve/protocol/keys.hpp"

namespace parcurve::cli {
namespace {

/// OpenSSL's commands read no more.
constexpr std::size_t max_password_bytes = 1023;

}  // namespace

void PasswordOption::add_to(Command command, const std::string& help) {
  command.option("--password-file", "FILE", path, help);
}

std::vector<Bytes> PasswordOption::load() const {
  if (path.empty()) return {};
  const Bytes file = read_small_file(path);
  const std::string_view whole = as_text(file).substr(0, as_text(file).find('\n'));
  std::string_view line = whole;
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  if (line.ends_with('\r')) line.remove_suffix(1);
  naming_file(path, [&] {
    if (line.find('\0') != std::string_view::npos)
      throw std::invalid_argument("the password is UTF-16 or binary; save it as UTF-8 text");
    if (line.size() > max_password_bytes)
      throw std::invalid_argument("the password is longer than the limit of 1023 bytes");
  });
  std::vector<Bytes> passwords{{line.begin(), line.end()}};
  if (line.size() != whole.size()) passwords.emplace_back(whole.begin(), whole.end());
  return passwords;
}

Command::Option PrivateKeyOption::add_to(Command command) {
  const Command::Option key =
      command.option("--key", "FILE", path, "A private key: PKCS#8 or SEC 1, as PEM or DER");
  password.add_to(command, "Its first line is the key's password");
  return key;
}

PrivateKey PrivateKeyOption::load() const {
  const std::vector<Bytes> passwords = password.load();
  return naming_file(path, [&] { return PrivateKey::read_with_any(read_small_file(path), passwords); });
}

std::optional<PrivateKey> PrivateKeyOption::load_if_given() const {
  if (!path.empty()) return load();
  if (!password.path.empty()) throw std::invalid_argument("--password-file needs --key");
  return std::nullopt;
}

Command::Option PublicKeyOption::add_to(Command command, const std::string& name) {
  return command.option(name, "FILE", path, "A public key or a certificate, as PEM or DER");
}

PublicKey PublicKeyOption::load(const Curve* expected) const {
  return naming_file(path, [&] { return PublicKey::read_expecting(read_small_file(path), expected); });
}

}  // namespace parcurve::cli
