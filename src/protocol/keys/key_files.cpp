// PKCS#8 (RFC 5958), SEC 1 (RFC 5915), SubjectPublicKeyInfo (RFC 5480 and RFC 8410) and certificates.
#include <openssl/objects.h>

#include <optional>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/keys.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/common/pem.hpp"
#include "support/text.hpp"

namespace parcurve {
namespace {

namespace der = detail::der;

constexpr std::size_t max_key_file_bytes = std::size_t{1} << 20;
const char* const ec_public_key = "1.2.840.10045.2.1";
const char* const sm2 = "1.2.156.10197.1.301";

[[noreturn]] void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

Bytes write_algorithm(const Curve& curve) {
  if (curve.parameters().rfc7748) return der::sequence({der::oid(curve.parameters().oid)});
  return der::sequence({der::oid(ec_public_key), detail::write_parameters(curve)});
}

Curve read_algorithm(const der::Item& algorithm) {
  const std::string oid = algorithm[0].oid();
  if (oid == ec_public_key || oid == sm2) return detail::read_parameters(algorithm[1]);
  for (const char* name : {"x25519", "x448"}) {
    if (Curve curve = Curve::named(name); curve.parameters().oid == oid) return curve;
  }
  const int id = OBJ_txt2nid(oid.c_str());
  refuse("this is the wrong kind of key (" + (id != NID_undef ? OBJ_nid2ln(id) : oid) +
         "); it must be an EC, X25519 or X448 key");
}

enum class Kind { pkcs8, sec1, public_key, certificate, encrypted, other_algorithm, other };

/// By the tags of the first fields, which tell the structures apart.
Kind kind_of(const der::Item& top) {
  std::vector<int> tags;
  if (top.tag == V_ASN1_SEQUENCE) {
    for (const der::Item& field : top.children()) tags.push_back(field.tag);
  }
  tags.resize(3);
  const auto starts = [&](int first, int second) { return tags[0] == first && tags[1] == second; };
  if (starts(V_ASN1_INTEGER, V_ASN1_SEQUENCE) && tags[2] == V_ASN1_OCTET_STRING) return Kind::pkcs8;
  if (starts(V_ASN1_INTEGER, V_ASN1_OCTET_STRING)) return Kind::sec1;
  if (starts(V_ASN1_INTEGER, V_ASN1_INTEGER)) return Kind::other_algorithm;
  if (starts(V_ASN1_SEQUENCE, V_ASN1_BIT_STRING)) return Kind::public_key;
  if (starts(V_ASN1_SEQUENCE, V_ASN1_SEQUENCE)) return Kind::certificate;
  return starts(V_ASN1_SEQUENCE, V_ASN1_OCTET_STRING) ? Kind::encrypted : Kind::other;
}

/// The first structure in a PEM or DER file that is a private key, or else a public one.
class KeyFile {
 public:
  KeyFile(ByteView file, bool want_private) {
    if (file.size() > max_key_file_bytes) refuse("the file is larger than the limit of 1 MiB for a key");
    blocks_ = detail::read_pem(file);
    if (blocks_.empty()) blocks_.push_back({"", false, Bytes(file.begin(), file.end())});
    std::string fault = "the file holds no key";
    for (const detail::PemBlock& block : blocks_) {
      if (block.label.starts_with("OPENSSH") || block.label.starts_with("PGP"))
        refuse("this is the wrong kind of key (" + detail::printable(block.label) + ")");
      kind = block.encrypted ? Kind::encrypted : kind_of(top = der::Item::whole(block.content));
      if (block.label.ends_with("PARAMETERS")) {
        parameters = top;
      } else if (kind == Kind::other_algorithm) {
        fault = "this is the wrong kind of key (RSA or DSA); it must be an EC, X25519 or X448 key";
      } else if (kind == Kind::encrypted && want_private) {
        fault = "the key is protected by a password; decrypt it first, for example with 'openssl pkey'";
      } else if (kind != Kind::other) {
        if (want_private == (kind != Kind::public_key && kind != Kind::certificate)) return;
        fault = want_private ? "this is a public key, and a private key is needed"
                             : "this is a private key, and a public key is needed";
      }
    }
    refuse(fault);
  }

  Kind kind = Kind::other;
  der::Item top{};
  /// From a block before the key.
  std::optional<der::Item> parameters;

 private:
  std::vector<detail::PemBlock> blocks_;
};

PrivateKey read_sec1(const der::Item& key, std::optional<Curve> curve) {
  std::optional<ByteView> stated_point;
  for (const der::Item& field : key.children()) {
    if (field.tag == der::context(0)) curve = detail::read_parameters(field[0]);
    if (field.tag == der::context(1)) stated_point = field[0].bits();
  }
  if (!curve) refuse("the key does not say which curve it is on");
  PrivateKey read(*curve, key[1].octets());
  if (stated_point &&
      !detail::same_bytes(PublicKey(*curve, *stated_point).point(), read.public_key().point())) {
    refuse("the file is damaged: its public key does not belong to its private key");
  }
  return read;
}

}  // namespace

PublicKey PublicKey::read(ByteView file) {
  // The file may hold a private key too.
  return detail::wiping_stack([&] {
    const KeyFile found(file, false);
    der::Item info = found.top;
    // In a certificate, the key follows five fields and an optional version.
    if (found.kind == Kind::certificate) info = info[0][info[0][0].tag == der::context(0) ? 6 : 5];
    return PublicKey(read_algorithm(info[0]), info[1].bits());
  });
}

PrivateKey PrivateKey::read(ByteView file) {
  return detail::wiping_stack([&] {
    const KeyFile found(file, true);
    if (found.kind == Kind::sec1)
      return read_sec1(found.top, found.parameters ? std::optional(detail::read_parameters(*found.parameters))
                                                   : std::nullopt);
    const Curve curve = read_algorithm(found.top[1]);
    const der::Item key = der::Item::whole(found.top[2].octets());
    return curve.parameters().rfc7748 ? PrivateKey(curve, key.octets()) : read_sec1(key, curve);
  });
}

std::string PublicKey::to_pem() const {
  return std::string(
      as_text(detail::write_pem("PUBLIC KEY", der::sequence({write_algorithm(curve_), der::bits(point_)}))));
}

Bytes PrivateKey::to_pem() const {
  return detail::wiping_stack([&] {
    const Bytes key = curve().parameters().rfc7748
                          ? der::octets(scalar_)
                          : der::sequence({der::integer(1), der::octets(scalar_),
                                           der::tagged(der::context(1), der::bits(public_key_.point()))});
    return detail::write_pem("PRIVATE KEY",
                             der::sequence({der::integer(0), write_algorithm(curve()), der::octets(key)}));
  });
}

}  // namespace parcurve
