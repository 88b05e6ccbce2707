#include "cli/options/key_options.hpp"

#include <array>

#include "cli/io/input.hpp"
#include "cli/io/output.hpp"
#include "support/text.hpp"

namespace parcurve::cli {
namespace {

template <class Key>
Key load_key(const std::string& path) {
  return naming_file(path, [&] { return Key::read(read_small_file(path)); });
}

}  // namespace

Command::Option PrivateKeyOption::add_to(Command command) {
  return command.option("--key", "FILE", path, "A private key: PKCS#8 or SEC 1, as PEM or DER");
}
PrivateKey PrivateKeyOption::load() const { return load_key<PrivateKey>(path); }

void PublicKeyOption::add_to(Command command, const std::string& name) {
  command.option(name, "FILE", path, "A public key or a certificate, as PEM or DER").required();
}
PublicKey PublicKeyOption::load() const { return load_key<PublicKey>(path); }

void HashOption::add_to(Command command) {
  command.option("--hash", "NAME", name, "sha1, sha224, sha256, sha384 or sha512");
}

Hash HashOption::hash() const {
  const std::array<std::string_view, 5> names{"sha1", "sha224", "sha256", "sha384", "sha512"};
  std::string wanted = detail::lower_case(name);
  std::erase(wanted, '-');
  const auto* found = std::find(names.begin(), names.end(), wanted);
  if (found == names.end())
    throw std::invalid_argument("unknown hash '" + detail::printable(name) +
                                "'; use one of: " + detail::joined(names));
  return static_cast<Hash>(found - names.begin());
}

}  // namespace parcurve::cli
