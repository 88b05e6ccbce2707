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

}  // namespace

void SignatureArguments::add_to(Command command, const std::string& low_s_help) {
  command.option("--hash", "NAME", hash, hash_names());
  command.option("--signature-format", "FORMAT", format, "raw is r and then s, as in JWS and WebCrypto")
      .one_of({"der", "raw"});
  command.flag("--low-s", low_s, low_s_help);
  command.flag("--prehashed", prehashed, "The input is the binary digest, by --hash");
  command.option("--scheme", "NAME", scheme, "Needed for a key on SM2 or an Edwards curve").one_of({"ecdsa"});
}

SignatureOptions SignatureArguments::options() const {
  const auto* found = std::ranges::find(support::hashes, letters_and_digits(hash),
                                        [](const auto& each) { return letters_and_digits(each.name); });
  if (found == support::hashes.end())
    throw std::invalid_argument("unknown hash '" + support::printable(hash) +
                                "'; use one of: " + hash_names());
  return {.hash = found->hash,
          .signature_format = format == "raw" ? SignatureFormat::raw : SignatureFormat::der,
          .low_s = low_s,
          .scheme = scheme.empty() ? SignatureScheme::automatic : SignatureScheme::ecdsa,
          .allow_weak = allow_weak};
}

Bytes SignatureArguments::digest_of(const Source& input) const {
  const support::HashFacts& facts = support::facts_of(options().hash);
  if (!prehashed) return digest(facts.hash, input);
  Bytes given(256);
  given.resize(support::read_fully(input, given));
  if (given.size() == facts.size) return given;
  const bool is_hex = support::leading_hex_digits(as_text(given)) >= 2 * support::facts_of(Hash::sha1).size;
  throw std::invalid_argument("--prehashed takes the " + std::to_string(facts.size) + " bytes of a " + hash +
                              " digest, and the input " +
                              (is_hex ? "looks like hex; decode it with 'xxd -r -p'"
                                      : "has another length; --hash names another hash"));
}

}  // namespace parcurve::cli
