#include "cli/options/signature_options.hpp"

#include <array>

#include "cli/io/input.hpp"
#include "parcurve/curve/parameters.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/signatures/signature.hpp"
#include "support/text.hpp"

namespace parcurve::cli {
namespace {

using detail::Signature;

/// In the order of Hash.
constexpr std::array<std::string_view, 9> hash_names{"sha1",     "sha224",   "sha256",   "sha384",  "sha512",
                                                     "sha3-224", "sha3-256", "sha3-384", "sha3-512"};

std::string letters_and_digits(std::string_view name) {
  std::string plain = detail::lower_case(name);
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
      return "the signature is DER and then " + detail::counted(extra, "byte") +
             " more, such as a line ending; remove that";
  }
  return "the signature has " + detail::counted(bytes.size(), "byte") +
         (raw ? ", and is not raw" : ", and is not strict DER") +
         "; on this curve, --signature-format raw takes " + std::to_string(2 * size) +
         ", with no recovery byte";
}

}  // namespace

void SignatureOptions::add_to(Command command, const std::string& low_s_help) {
  command.option("--hash", "NAME", hash_name, detail::joined(hash_names));
  command.option("--signature-format", "FORMAT", format, "raw is r and then s, as in JWS and WebCrypto")
      .one_of({"der", "raw"});
  command.flag("--low-s", low_s, low_s_help);
  command.flag("--prehashed", prehashed, "The input is the binary digest, by --hash");
}

Hash SignatureOptions::hash() const {
  const auto* found = std::ranges::find(hash_names, letters_and_digits(hash_name), letters_and_digits);
  if (found == hash_names.end()) {
    throw std::invalid_argument("unknown hash '" + detail::printable(hash_name) +
                                "'; use one of: " + detail::joined(hash_names));
  }
  return static_cast<Hash>(found - hash_names.begin());
}

Bytes SignatureOptions::digest_of(const std::string& path) const {
  const std::size_t size = detail::Hasher(hash()).size();
  if (!prehashed) return digest(hash(), Input(path).source());
  Bytes given = read_small_file(path);
  if (given.size() == size) return given;
  const bool is_hex = detail::leading_hex_digits(as_text(given)) >= 2 * detail::Hasher(Hash::sha1).size();
  throw std::invalid_argument("--prehashed takes the " + std::to_string(size) + " bytes of a " + hash_name +
                              " digest, and the input " +
                              (is_hex ? "looks like hex; decode it with 'xxd -r -p'"
                                      : "has another length; --hash names another hash"));
}

Bytes SignatureOptions::write(ByteView der, const Curve& curve) const {
  const mpz_class& order = curve.parameters().order;
  Signature signature = Signature::from_der(der).value();
  if (low_s && signature.has_high_s(order)) signature.s = order - signature.s;
  return format == "raw" ? signature.to_raw(curve.scalar_size()) : signature.to_der();
}

Bytes SignatureOptions::read(ByteView signature, const Curve& curve) const {
  const bool raw = format == "raw";
  const auto numbers =
      raw ? Signature::from_raw(signature, curve.scalar_size()) : Signature::from_der(signature);
  if (!numbers) throw std::invalid_argument(describe_malformed(signature, curve.scalar_size(), raw));
  if (low_s && numbers->has_high_s(curve.parameters().order))
    throw std::invalid_argument("the signature has a high s, which --low-s does not accept");
  return numbers->to_der();
}

void warn_of_other_schemes(const Curve& curve) {
  if (curve.parameters().rfc9496) return;
  if (detail::same_curve(curve, Curve::named("SM2"))) {
    warn(
        "on this curve parcurve's signatures are ECDSA, not the SM2 scheme that other tools mean by that "
        "name");
  } else if (curve.parameters().form == "edwards" ||
             detail::same_curve(curve, Curve::named("edwards25519"))) {
    warn(
        "on this curve parcurve's keys and signatures are ECDSA, not the EdDSA that other tools mean by "
        "Ed25519 or Ed448");
  }
}

}  // namespace parcurve::cli
