// PKCS#8 (RFC 5958), SEC 1 (RFC 5915), SubjectPublicKeyInfo (RFC 5480 and RFC 8410) and certificates.
#include "parcurve/protocol/keys.hpp"

#include <openssl/objects.h>

#include <optional>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/support/text.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/keys/key_kinds.hpp"
#include "protocol/keys/passwords.hpp"

namespace parcurve {
namespace {

namespace der = detail::der;
using detail::KeyKind;

const char* const ec_public_key = "1.2.840.10045.2.1";
const char* const sm2 = "1.2.156.10197.1.301";
/// No standard names ristretto255 keys, so this OID is parcurve's own, made from a UUID. Its parameter is the
/// version of the format.
const char* const ristretto = "2.25.231929804304642815128293320084054144622";
constexpr int ristretto_version = 1;

[[noreturn]] void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

/// Whether its keys are bare strings, as in RFC 8410.
bool has_bare_keys(const Curve& curve) {
  return !curve.has_coordinates() || curve.parameters().has_eddsa_keys;
}

Bytes write_algorithm(const Curve& curve) {
  if (has_bare_keys(curve)) {
    return curve.name() == "ristretto255"
               ? der::sequence({der::oid(ristretto), der::integer(ristretto_version)})
               : der::sequence({der::oid(curve.parameters().oid)});
  }
  return der::sequence({der::oid(ec_public_key), detail::write_parameters(curve)});
}

Curve read_algorithm(const der::Item& algorithm, const Curve* expected = nullptr) {
  const std::string oid = algorithm[0].oid();
  if (oid == ec_public_key || oid == sm2) return detail::read_parameters(algorithm[1], expected);
  if (oid == ristretto) {
    if (algorithm[1].integer() != ristretto_version)
      refuse("this ristretto255 key is in a version of its format that this release cannot read");
    return Curve::named("ristretto255");
  }
  for (const char* name : {"ed25519", "x25519", "x448"}) {
    if (Curve curve = Curve::named(name); curve.parameters().oid == oid) return curve;
  }
  const int id = OBJ_txt2nid(oid.c_str());
  refuse("this is the wrong kind of key (" + (id != NID_undef ? OBJ_nid2ln(id) : oid) +
         "); it must be an EC, Ed25519, X25519 or X448 key");
}

/// Why a structure of this kind is not the key that was wanted.
const char* fault_of(KeyKind kind) {
  switch (kind) {
    case KeyKind::public_key:
    case KeyKind::certificate:
      return "this is a public key, and a private key is needed";
    case KeyKind::other_private_key:
    case KeyKind::other_public_key:
      return "this is the wrong kind of key (RSA or DSA), or a signature; it must be an EC, Ed25519, X25519 "
             "or X448 "
             "key";
    case KeyKind::request:
      return "this is a certificate request; take its public key with 'openssl req -in FILE -pubkey -noout', "
             "adding '-inform der' if it is binary";
    case KeyKind::pkcs7:
      return "this is a PKCS#7 bundle; take its certificates with 'openssl pkcs7 -in FILE -print_certs', "
             "adding '-inform der' if it is binary";
    case KeyKind::pkcs12:
      return "this is a PKCS#12 file; convert it with 'openssl pkcs12 -in FILE -out key.pem', adding "
             "'-legacy' if it is old";
    default:
      return "this is a private key, and a public key is needed; 'parcurve pubkey' writes it";
  }
}

/// The first structure in a PEM or DER file that is a private key, or else a public one.
class KeyFile {
 public:
  KeyFile(ByteView file, bool want_private, std::span<const Bytes> passwords = {}) {
    if (file.size() > detail::max_key_file_bytes)
      refuse("the file is larger than the limit of 1 MiB for a key");
    blocks_ = detail::read_pem(file);
    if (blocks_.empty()) blocks_.push_back({"", false, Bytes(file.begin(), file.end())});
    std::string fault;
    const detail::PemBlock* locked = nullptr;
    for (const detail::PemBlock& block : blocks_) {
      if (block.label.ends_with("PARAMETERS")) {
        parameters = der::Item::first(block.content);
        continue;
      }
      if (!block.encrypted && take(block.content, want_private)) return;
      if (block.encrypted) kind = KeyKind::encrypted;
      if (kind == KeyKind::encrypted && locked == nullptr) locked = &block;
      if (kind != KeyKind::unknown) fault = fault_of(kind);
    }
    if (want_private && locked != nullptr) {
      unlock(*locked, passwords);
      return;
    }
    if (fault.empty() && parameters && blocks_.size() == 1)
      fault = "the file holds a curve's parameters, and no key";
    refuse(fault.empty() ? detail::describe_foreign_key(file) : fault);
  }

  KeyKind kind = KeyKind::unknown;
  der::Item top{};
  /// From a block before the key.
  std::optional<der::Item> parameters;

 private:
  bool take(ByteView content, bool want_private) {
    kind = detail::kind_of_key(content);
    const bool wanted = want_private ? kind == KeyKind::pkcs8 || kind == KeyKind::sec1
                                     : kind == KeyKind::public_key || kind == KeyKind::certificate;
    // A trusted certificate has its trust settings after it.
    if (wanted) top = der::Item::first(content);
    return wanted;
  }

  void unlock(const detail::PemBlock& block, std::span<const Bytes> passwords) {
    if (passwords.empty())
      refuse("the key is protected by a password; give that (the command takes --password-file)");
    for (const Bytes& password : passwords) {
      if (auto content = detail::unlock_key(block, password)) {
        unlocked_ = std::move(*content);
        if (!take(unlocked_, true)) refuse(fault_of(kind));
        return;
      }
    }
    refuse("the password is wrong, or the key is damaged");
  }

  std::vector<detail::PemBlock> blocks_;
  Bytes unlocked_;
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

Bytes pkcs8_of(const PrivateKey& key) {
  const Bytes inner =
      has_bare_keys(key.curve())
          ? der::octets(key.scalar())
          : der::sequence({der::integer(1), der::octets(key.scalar()),
                           der::tagged(der::context(1), der::bits(key.public_key().point()))});
  return der::sequence({der::integer(0), write_algorithm(key.curve()), der::octets(inner)});
}

}  // namespace

PublicKey PublicKey::read(ByteView file) { return read_expecting(file, nullptr); }

PublicKey PublicKey::read_expecting(ByteView file, const Curve* expected) {
  // The file may hold a private key too.
  return detail::wiping_stack([&] {
    const KeyFile found(file, false);
    der::Item info = found.top;
    // In a certificate, the key follows five fields and an optional version.
    if (found.kind == KeyKind::certificate) info = info[0][info[0][0].tag == der::context(0) ? 6 : 5];
    return PublicKey(read_algorithm(info[0], expected), info[1].bits());
  });
}

PrivateKey PrivateKey::read_with_any(ByteView file, std::span<const Bytes> passwords) {
  return detail::wiping_stack([&] {
    const KeyFile found(file, true, passwords);
    if (found.kind == KeyKind::sec1)
      return read_sec1(found.top, found.parameters ? std::optional(detail::read_parameters(*found.parameters))
                                                   : std::nullopt);
    const Curve curve = read_algorithm(found.top[1]);
    const der::Item key = der::Item::whole(found.top[2].octets());
    return has_bare_keys(curve) ? PrivateKey(curve, key.octets()) : read_sec1(key, curve);
  });
}

PrivateKey PrivateKey::read(ByteView file) { return read_with_any(file, {}); }
PrivateKey PrivateKey::read(ByteView file, ByteView password) {
  return detail::wiping_stack(
      [&] { return read_with_any(file, std::array{Bytes(password.begin(), password.end())}); });
}

std::string PublicKey::to_pem() const {
  return std::string(
      as_text(detail::write_pem("PUBLIC KEY", der::sequence({write_algorithm(curve_), der::bits(point_)}))));
}

Bytes PrivateKey::to_pem() const {
  return detail::wiping_stack([&] { return detail::write_pem("PRIVATE KEY", pkcs8_of(*this)); });
}

Bytes PrivateKey::to_pem(ByteView password) const {
  if (password.empty()) refuse("the password is empty");
  return detail::wiping_stack([&] {
    return detail::write_pem("ENCRYPTED PRIVATE KEY", detail::lock_key(pkcs8_of(*this), password));
  });
}

}  // namespace parcurve
