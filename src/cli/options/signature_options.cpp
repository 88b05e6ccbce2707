#include "cli/options/signature_options.hpp"

#include "parcurve/support/text.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve::cli {
namespace {

using detail::Signature;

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

/// How many of the characters the text has, if it has nothing else but white space. Otherwise 0.
std::size_t count_if_only(std::string_view text, std::string_view characters) {
  std::size_t count = 0;
  for (const char c : text) {
    if (characters.find(c) != std::string_view::npos) {
      ++count;
    } else if (std::string_view(" \t\r\n=:").find(c) == std::string_view::npos) {
      return 0;
    }
  }
  return count;
}

/// If a signature is text: what it looks like, and how to read it.
std::string describe_text(std::string_view text, std::size_t raw_size) {
  const auto advice = [&](const std::string& kind, const std::string& command, std::size_t size) {
    return "the signature looks like " + kind + ", and must be binary; decode it with '" + command +
           "', and read that with --signature-format " + (size == raw_size ? "raw" : "der");
  };
  const std::string alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  if (text.starts_with("-----BEGIN"))
    return "the signature is text armour, such as a key or a PGP or SSH signature, and must be binary ECDSA";
  if (text.starts_with("0x")) text.remove_prefix(2);
  if (const std::size_t count = count_if_only(text, "0123456789abcdefABCDEF"))
    return advice("hex", "xxd -r -p", count / 2);
  if (const std::size_t count = count_if_only(text, alphanumeric + "+/"))
    return advice("base64", "base64 -di", count * 3 / 4);
  if (const std::size_t count = count_if_only(text, alphanumeric + "-_"))
    return advice(
        text.find('=') == std::string_view::npos && count % 4 != 0
            ? "base64url without its padding (add " + std::string(4 - count % 4, '=') + " at its end)"
            : "base64url",
        "basenc --base64url -d", count * 3 / 4);
  return "";
}

std::string describe_malformed(ByteView bytes, std::size_t size, bool raw) {
  if (bytes.empty()) return "the signature is empty";
  if (std::string text = describe_text(as_text(bytes), 2 * size); !text.empty()) return text;
  if (Signature::from_der(bytes)) return "the signature is DER, not raw; read it with --signature-format der";
  if (bytes.size() == 2 * size)
    return "the signature is not DER, and has the length of raw r and s; read it with --signature-format raw";
  for (const std::size_t extra : {1, 2}) {
    if (bytes.size() > extra && Signature::from_der(bytes.first(bytes.size() - extra)))
      return "the signature is DER and then " + support::counted(extra, "byte") +
             " more, such as a line ending; remove that";
  }
  return "the signature has " + support::counted(bytes.size(), "byte") +
         (raw ? ", and is not raw" : ", and is not strict DER") +
         "; on this curve, --signature-format raw takes " + std::to_string(2 * size) +
         ", with no recovery byte";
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

void SignatureArguments::require_well_formed(ByteView signature, const Curve& curve) const {
  const auto numbers = Signature::read(signature, options().signature_format, curve.scalar_size());
  if (!numbers)
    throw std::invalid_argument(describe_malformed(signature, curve.scalar_size(), format == "raw"));
  if (low_s && numbers->has_high_s(curve.parameters().order))
    throw std::invalid_argument("the signature has a high s, which --low-s does not accept");
}

}  // namespace parcurve::cli
