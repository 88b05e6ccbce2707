// Says what a signature looks like, if it is not in the form that was asked for.
#include "parcurve/support/text.hpp"
#include "protocol/signatures/signature.hpp"

namespace parcurve {
namespace detail {
namespace {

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

/// If a signature is text: what it looks like, and how to read it. A scheme with one format has no
/// `raw_size`.
std::string describe_text(std::string_view text, std::optional<std::size_t> raw_size) {
  const auto advice = [&](const std::string& kind, const std::string& command, std::size_t size) {
    const std::string format = size == raw_size ? "raw" : "der";
    return "the signature looks like " + kind + ", and must be binary; decode it with '" + command + "'" +
           (raw_size ? ", and read that with `signature_format='" + format + "'`" : "");
  };
  const std::string alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  if (text.starts_with("-----BEGIN"))
    return "the signature is text armour, such as a key or a PGP or SSH signature, and must be binary";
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

std::string describe_shape(ByteView bytes, std::size_t size, bool raw) {
  if (bytes.empty()) return "the signature is empty";
  if (std::string text = describe_text(as_text(bytes), 2 * size); !text.empty()) return text;
  if (Signature::from_der(bytes))
    return "the signature is DER, not raw; read it with `signature_format='der'`";
  if (bytes.size() == 2 * size)
    return "the signature is not DER, and has the length of raw r and s; read it with "
           "`signature_format='raw'`";
  for (const std::size_t extra : {1, 2}) {
    if (bytes.size() > extra && Signature::from_der(bytes.first(bytes.size() - extra)))
      return "the signature is DER and then " + counted(extra, "byte") +
             " more, such as a line ending; remove that";
  }
  return "the signature has " + counted(bytes.size(), "byte") +
         (raw ? ", and is not raw" : ", and is not strict DER") +
         "; on this curve, `signature_format='raw'` takes " + std::to_string(2 * size) +
         ", with no recovery byte";
}

/// For BIP-340 and Ed25519.
std::string describe_schnorr(ByteView bytes) {
  if (bytes.size() == 64) return "";
  if (bytes.empty()) return "the signature is empty";
  if (std::string text = describe_text(as_text(bytes), std::nullopt); !text.empty()) return text;
  return Signature::from_der(bytes)
             ? "the signature is DER, as ECDSA's are, and this scheme's have 64 bytes"
             : "the signature has " + counted(bytes.size(), "byte") + ", and must have 64";
}

}  // namespace
}  // namespace detail

std::string explain_malformed(const PublicKey& key, ByteView signature, const SignatureOptions& how) {
  return explain_malformed(key.curve(), signature, how);
}

std::string explain_malformed(const Curve& curve, ByteView signature, const SignatureOptions& how) {
  if (scheme_for(curve, how) != SignatureScheme::ecdsa) return detail::describe_schnorr(signature);
  const auto numbers = detail::Signature::read(signature, how.signature_format, curve.scalar_size());
  if (!numbers)
    return detail::describe_shape(signature, curve.scalar_size(),
                                  how.signature_format == SignatureFormat::raw);
  return how.low_s && numbers->has_high_s(curve.parameters().order)
             ? "the signature has a high s, which `low_s` does not accept"
             : "";
}

}  // namespace parcurve
