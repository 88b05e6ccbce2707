#include "cli/options/signature_options.hpp"

#include "parcurve/protocol/hash_names.hpp"
#include "parcurve/support/byte_tools.hpp"
#include "parcurve/support/digits.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {
namespace {

std::string hash_names() {
  std::vector<std::string_view> names(support::hashes.size());
  std::ranges::transform(support::hashes, names.begin(), &support::HashFacts::name);
  return support::joined(names);
}

std::string letters_and_digits(std::string_view name) {
  std::string plain = support::lower_case(name);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  return plain;
}

Hash hash_named(const std::string& name) {
  const auto* found = std::ranges::find(support::hashes, letters_and_digits(name),
                                        [](const auto& each) { return letters_and_digits(each.name); });
  if (found == support::hashes.end())
    throw std::invalid_argument("unknown hash '" + support::printable(name) +
                                "'; use one of: " + hash_names());
  return found->hash;
}

}  // namespace

void SignatureArguments::add_to(Command command, const std::string& low_s_help,
                                const std::string& prehashed_help) {
  command.option("--hash", "NAME", hash, "For ECDSA: " + hash_names() + ". Default: sha256");
  command
      .option("--signature-format", "FORMAT", format,
              "For ECDSA. raw is r and then s, as in JWS and WebCrypto. Default: der")
      .one_of({"der", "raw"});
  command.flag("--low-s", low_s, low_s_help);
  command.flag("--prehashed", prehashed, prehashed_help);
}

Command::Option SignatureArguments::add_scheme(Command command, const std::string& help) {
  return command.option("--scheme", "NAME", scheme, help).one_of({"ecdsa", "bip340", "ed25519"});
}

void SignatureArguments::add_rules(Command command) {
  command
      .option("--rules", "RULES", rules,
              "For Ed25519: whose verdicts to match on odd points. Default: strict, as libsodium")
      .one_of({ed25519::rule_names.begin(), ed25519::rule_names.end()});
}

SignatureOptions SignatureArguments::options(const Curve& curve) const {
  SignatureOptions how{.hash = hash.empty() ? Hash::sha256 : hash_named(hash),
                       .signature_format = format == "raw" ? SignatureFormat::raw : SignatureFormat::der,
                       .low_s = low_s,
                       .scheme = scheme == "ecdsa"     ? SignatureScheme::ecdsa
                                 : scheme == "bip340"  ? SignatureScheme::bip340
                                 : scheme == "ed25519" ? SignatureScheme::ed25519
                                                       : SignatureScheme::automatic,
                       .allow_weak = allow_weak};
  if (!rules.empty())
    how.rules = static_cast<ed25519::Rules>(std::ranges::find(ed25519::rule_names, rules) -
                                            ed25519::rule_names.begin());
  how.scheme = scheme_for(curve, how);
  // The library cannot tell its defaults from the same values when they are given.
  const bool is_ed25519 = how.scheme == SignatureScheme::ed25519;
  if (!is_ed25519 && !rules.empty()) throw std::invalid_argument("only Ed25519 has a choice of rules");
  if (how.scheme == SignatureScheme::ecdsa) return how;
  const std::string name = is_ed25519 ? "Ed25519" : "BIP-340";
  if (is_ed25519 && !hash.empty() && how.hash != Hash::sha512)
    throw std::invalid_argument(name + " has a hash of its own, and takes no other");
  if (format == "der") throw std::invalid_argument(name + " has no DER signatures");
  if (prehashed)
    throw std::invalid_argument(name + " takes its message as it is, even a digest; leave out --prehashed");
  return how;
}

Bytes SignatureArguments::digest_of(const Source& input, Hash by) const {
  const support::HashFacts& facts = support::facts_of(by);
  if (!prehashed) return digest(facts.hash, input);
  Bytes given(256);
  given.resize(support::read_fully(input, given));
  if (given.size() == facts.size) return given;
  const bool is_hex = support::leading_hex_digits(as_text(given)) >= 2 * support::facts_of(Hash::sha1).size;
  throw std::invalid_argument("--prehashed takes the " + std::to_string(facts.size) + " bytes of a " +
                              std::string(facts.name) + " digest, and the input " +
                              (is_hex ? "looks like hex; decode it with 'xxd -r -p'"
                                      : "has another length; --hash names another hash"));
}

}  // namespace parcurve::cli
