#include "protocol/keys/key_kinds.hpp"

#include "parcurve/protocol/keys.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

constexpr std::size_t max_searched_bytes = std::size_t{64} << 20;

bool contains(std::string_view text, std::string_view part) {
  return memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

bool only(std::string_view text, const std::string& characters) {
  return text.find_first_not_of(characters + " \t\r\n") == std::string_view::npos;
}

/// A certificate, its request and its revocation list are signed alike. A request has the key as its third
/// field, and a list has a time where a certificate has its period of validity.
KeyKind kind_of_signed(const der::Item& body) {
  const std::vector<der::Item> fields = body.children();
  if (fields.size() >= 3 && fields.size() <= 4 && fields[0].tag == V_ASN1_INTEGER &&
      fields[2].tag == V_ASN1_SEQUENCE && fields[2][1].tag == V_ASN1_BIT_STRING)
    return KeyKind::request;
  const std::size_t validity = !fields.empty() && fields[0].tag == der::context(0) ? 4 : 3;
  return fields.size() > validity + 2 && fields[validity].tag == V_ASN1_SEQUENCE ? KeyKind::certificate
                                                                                 : KeyKind::unknown;
}

std::string describe_hex(std::string_view text) {
  if (text.starts_with("0x")) text.remove_prefix(2);
  SecretVector<char> digits(text.begin(), text.end());
  std::erase_if(digits, [](char c) { return std::isxdigit(static_cast<unsigned char>(c)) == 0; });
  if (kind_of_key(from_hex({digits.data(), digits.size()})) != KeyKind::unknown)
    return "this looks like DER in hex; convert it with 'xxd -r -p FILE > key.der'";
  std::string recipe =
      "this is bare hex, which names no curve; the manual's protocols.md has the commands that wrap it";
  if (digits.size() != 64 && digits.size() != 130) return recipe;
  return recipe +
         ". On P-256, '(echo HEAD; cat FILE; echo TAIL) | xxd -r -p > key.der' does: for a private scalar "
         "HEAD is 30310201010420 and TAIL a00a06082a8648ce3d030107; for a point that starts with 04, HEAD is "
         "3059301306072a8648ce3d020106082a8648ce3d030107034200 and TAIL is empty. For Ed25519, TAIL is "
         "empty, and HEAD is 302a300506032b6570032100 for a public key or 302e020100300506032b657004220420 "
         "for a seed";
}

}  // namespace

KeyKind kind_of_key(ByteView der) try {
  const der::Item top = der::Item::first(der);
  std::vector<der::Item> fields = top.children();
  const std::size_t count = fields.size();
  fields.resize(3);
  const auto starts = [&](int first, int second) {
    return fields[0].tag == first && fields[1].tag == second;
  };
  if (top.tag != V_ASN1_SEQUENCE) return KeyKind::unknown;
  if (starts(V_ASN1_INTEGER, V_ASN1_SEQUENCE)) {
    if (fields[2].tag == V_ASN1_OCTET_STRING) return KeyKind::pkcs8;
    return fields[0].integer() == 3 ? KeyKind::pkcs12 : KeyKind::unknown;
  }
  if (starts(V_ASN1_INTEGER, V_ASN1_OCTET_STRING)) return KeyKind::sec1;
  // RSA's private keys have nine numbers, and DSA's six. A signature has two, as RSA's public keys do.
  if (starts(V_ASN1_INTEGER, V_ASN1_INTEGER))
    return count >= 6 ? KeyKind::other_private_key : KeyKind::other_public_key;
  if (starts(V_ASN1_OBJECT, der::context(0))) return KeyKind::pkcs7;
  if (starts(V_ASN1_SEQUENCE, V_ASN1_BIT_STRING)) return KeyKind::public_key;
  if (starts(V_ASN1_SEQUENCE, V_ASN1_SEQUENCE)) return kind_of_signed(fields[0]);
  return starts(V_ASN1_SEQUENCE, V_ASN1_OCTET_STRING) ? KeyKind::encrypted : KeyKind::unknown;
} catch (const std::invalid_argument&) {
  return KeyKind::unknown;
}

std::string describe_foreign_key(ByteView file) {
  std::string_view text = as_text(file);
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const auto has = [&](std::string_view part) { return contains(text, part); };
  const std::string hex = "0123456789abcdefABCDEF";
  if (only(text, "")) return "the file is empty";
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return "the file is UTF-16; convert it with 'iconv -f utf-16 -t utf-8 FILE'";
  if (has("BEGIN OPENSSH PRIVATE KEY"))
    return "this is an OpenSSH private key; if 'ssh-keygen -l -f FILE' says ECDSA, convert a copy in place "
           "with 'ssh-keygen -p -m PKCS8 -f COPY'. If it says ED25519, convert it with Python's "
           "cryptography: python3 -c 'import sys, cryptography.hazmat.primitives.serialization as s; k = "
           "s.load_ssh_private_key(sys.stdin.buffer.read(), None); print(k.private_bytes(s.Encoding.PEM, "
           "s.PrivateFormat.PKCS8, s.NoEncryption()).decode())' < FILE. An RSA one is the wrong kind of key";
  if (has("PuTTY-User-Key-File"))
    return "this is a PuTTY key; convert it with 'puttygen FILE -O private-openssh -o key.pem'";
  if (has("BEGIN SSH2"))
    return "this is an SSH2 key; convert it with 'ssh-keygen -i -f FILE > id.pub' and then 'ssh-keygen -e -m "
           "PKCS8 -f id.pub'";
  if (has("ecdsa-sha2-"))
    return "this is an OpenSSH public key; convert it with 'ssh-keygen -e -m PKCS8 -f FILE'";
  if (has("ssh-ed25519")) {
    return "this is an OpenSSH public key; convert it with '(echo MCowBQYDK2VwAyEA | base64 -d; cut -d\" \" "
           "-f2 FILE | base64 -d | tail -c 32) > key.der'";
  }
  if (has("ssh-rsa") || has("ssh-dss")) {
    return "this is the wrong kind of key (OpenSSH, but not ECDSA or Ed25519); make one with 'ssh-keygen -t "
           "ecdsa', and "
           "convert it with 'ssh-keygen -e -m PKCS8 -f FILE'";
  }
  if (has("BEGIN PGP")) {
    return "this is the wrong kind of key (PGP); convert an ECDSA public key with 'gpg --export-ssh-key ID > "
           "id.pub' and then 'ssh-keygen -e -m PKCS8 -f id.pub'";
  }
  if (has("\"kty\"")) {
    return std::string(has("\"keys\"")
                           ? "this is a JWK Set; save one member of its \"keys\" as FILE, and convert that"
                           : "this is a JWK; convert it") +
           " to PEM with Python's jwcrypto: python3 -c 'import sys, jwcrypto.jwk as j; k = "
           "j.JWK.from_json(sys.stdin.read()); print(k.export_to_pem(k.has_private, None).decode())' < FILE";
  }
  if (has("-----BEGIN") && has("-----\\n"))
    return "this PEM has \\n in place of its line breaks; convert it with 'printf %b \"$(cat FILE)\"', less "
           "any quotes";
  if (has("-----BEGIN"))
    return "the PEM is damaged or cut short: it needs whole base64 between BEGIN and END lines of their own";
  if (only(text, hex + "x:")) return describe_hex(text);
  if (text.size() >= 32 && only(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="))
    return "this looks like base64 without PEM's BEGIN and END lines; convert it with 'base64 -di FILE > "
           "key.der'";
  if (file.size() == 32)
    return "this may be a bare key of 32 bytes, and is not a key in PEM or DER; the manual's protocols.md "
           "has the commands that wrap one";
  return "the file is damaged, or is not a key in PEM or DER";
}

}  // namespace parcurve::detail

bool parcurve::holds_private_key(const Source& file) {
  using namespace detail;
  // Each piece starts with the end of the last, so that no mark is cut in two.
  constexpr std::size_t overlap = 64;
  Bytes piece;
  for (std::size_t done = 0; done < max_searched_bytes; done += max_key_file_bytes) {
    const std::size_t kept = piece.size();
    piece.resize(kept + max_key_file_bytes);
    const std::size_t count = read_fully(file, std::span(piece).subspan(kept));
    piece.resize(kept + count);
    if (done == 0 && kind_of_key(piece) <= KeyKind::other_private_key) return true;
    // What remains of UTF-16 is ASCII.
    std::erase(piece, 0);
    const auto has = [&](std::string_view part) { return contains(as_text(piece), part); };
    if (has("PRIVATE KEY-----") || has("PRIVATE KEY ----") || has("PRIVATE KEY BLOCK-----") ||
        has("PuTTY-User-Key-File-") || has("AGE-SECRET-KEY-1") ||
        (done == 0 && has("\"kty\"") && has("\"d\"")))
      return true;
    if (count < max_key_file_bytes) break;
    piece.erase(piece.begin(), piece.end() - static_cast<std::ptrdiff_t>(std::min(overlap, piece.size())));
  }
  return false;
}
