// ECDSA in the peers that are loaded at run time.
#include <openssl/objects.h>

#include "parcurve/curve/parameters.hpp"
#include "parcurve/protocol/hash.hpp"
#include "peers/library.hpp"
#include "peers/loaded.hpp"

namespace parcurve::peers {
namespace {

using bench::check;

/// Above any curve's DER signature here.
constexpr std::size_t signature_room = 160;

Signer aws_lc_signer(const Library& library, const PrivateKey& key) {
  Signer peer{"aws-lc"};
  void* const pair =
      library.function<void*>("EC_KEY_new_by_curve_name")(OBJ_txt2nid(key.curve().parameters().oid.c_str()));
  if (pair == nullptr) return peer;
  const ByteView point = key.public_key().point();
  const auto number = [&](ByteView bytes) {
    return library.function<void*>("BN_bin2bn")(bytes.data(), bytes.size(), nullptr);
  };
  const std::size_t size = key.curve().field_size();
  check(library.function("EC_KEY_set_public_key_affine_coordinates")(pair, number(point.subspan(1, size)),
                                                                     number(point.last(size))) == 1 &&
        library.function("EC_KEY_set_private_key")(pair, number(key.scalar())) == 1);
  peer.sign = [pair, sign = library.function("ECDSA_sign")](ByteView message) {
    const Bytes hashed = digest(Hash::sha256, message);
    Bytes signature(signature_room);
    unsigned written = 0;
    check(sign(0, hashed.data(), hashed.size(), signature.data(), &written, pair) == 1);
    signature.resize(written);
    return signature;
  };
  peer.verify = [pair, verify = library.function("ECDSA_verify")](ByteView message, ByteView signature) {
    const Bytes hashed = digest(Hash::sha256, message);
    return verify(0, hashed.data(), hashed.size(), signature.data(), signature.size(), pair) == 1;
  };
  return peer;
}

Signer botan_signer(const Library& library, const PrivateKey& key) {
  Signer peer{"botan"};
  const std::string name = botan_name(key.curve());
  if (name.empty()) return peer;
  constexpr std::uint32_t der = 1;
  void* random = nullptr;
  void* number = nullptr;
  void* secret = nullptr;
  void* known = nullptr;
  void* signer = nullptr;
  void* verifier = nullptr;
  check(library.function("botan_rng_init")(&random, "system") == 0 &&
        library.function("botan_mp_init")(&number) == 0 &&
        library.function("botan_mp_from_bin")(number, key.scalar().data(), key.scalar().size()) == 0 &&
        library.function("botan_privkey_load_ecdsa")(&secret, number, name.c_str()) == 0 &&
        library.function("botan_privkey_export_pubkey")(&known, secret) == 0 &&
        library.function("botan_pk_op_sign_create")(&signer, secret, "SHA-256", der) == 0 &&
        library.function("botan_pk_op_verify_create")(&verifier, known, "SHA-256", der) == 0);
  peer.sign = [=, update = library.function("botan_pk_op_sign_update"),
               finish = library.function("botan_pk_op_sign_finish")](ByteView message) {
    Bytes signature(signature_room);
    std::size_t size = signature.size();
    check(update(signer, message.data(), message.size()) == 0 &&
          finish(signer, random, signature.data(), &size) == 0);
    signature.resize(size);
    return signature;
  };
  peer.verify = [=, update = library.function("botan_pk_op_verify_update"),
                 finish = library.function("botan_pk_op_verify_finish")](ByteView message,
                                                                         ByteView signature) {
    return update(verifier, message.data(), message.size()) == 0 &&
           finish(verifier, signature.data(), signature.size()) == 0;
  };
  return peer;
}

Signer libsecp256k1_signer(const Library& library, const PrivateKey& key) {
  using Opaque = std::array<std::uint8_t, 64>;
  Signer peer{"libsecp256k1-0.8"};
  void* const context = secp256k1_context_of(library);
  Opaque point{};
  check(library.function("secp256k1_ec_pubkey_create")(context, point.data(), key.scalar().data()) == 1);
  peer.sign = [=, sign = library.function("secp256k1_ecdsa_sign"),
               write = library.function("secp256k1_ecdsa_signature_serialize_der")](ByteView message) {
    Opaque parsed{};
    Bytes signature(signature_room);
    std::size_t size = signature.size();
    check(sign(context, parsed.data(), digest(Hash::sha256, message).data(), key.scalar().data(), nullptr,
               nullptr) == 1 &&
          write(context, signature.data(), &size, parsed.data()) == 1);
    signature.resize(size);
    return signature;
  };
  peer.verify = [=, read = library.function("secp256k1_ecdsa_signature_parse_der"),
                 verify = library.function("secp256k1_ecdsa_verify")](ByteView message, ByteView signature) {
    Opaque parsed{};
    return read(context, parsed.data(), signature.data(), signature.size()) == 1 &&
           verify(context, parsed.data(), digest(Hash::sha256, message).data(), point.data()) == 1;
  };
  return peer;
}

}  // namespace

std::vector<Signer> signers_for(const std::filesystem::path& folder, const PrivateKey& key) {
  std::vector<Signer> all{aws_lc_signer(Library(folder / "aws-lc.so"), key),
                          botan_signer(Library(folder / "botan.so"), key)};
  if (key.curve().name() == "secp256k1")
    all.push_back(libsecp256k1_signer(Library(folder / "libsecp256k1.so"), key));
  std::erase_if(all, [](const Signer& peer) { return !peer.sign; });
  return all;
}

}  // namespace parcurve::peers
