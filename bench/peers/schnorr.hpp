#pragma once

#include <secp256k1_schnorrsig.h>

#include "bip340.hpp"

namespace parcurve::peers {

/// BIP-340 in libsecp256k1.
class Schnorr {
 public:
  /// Both have 32 bytes.
  example::bip340::Signed sign(ByteView secret, ByteView message) const {
    secp256k1_keypair pair;
    secp256k1_xonly_pubkey key;
    example::bip340::Signed item{Bytes(32), Bytes(message.begin(), message.end()), Bytes(64)};
    example::require(secp256k1_keypair_create(context_.get(), &pair, secret.data()) == 1 &&
                         secp256k1_keypair_xonly_pub(context_.get(), &key, nullptr, &pair) == 1 &&
                         secp256k1_xonly_pubkey_serialize(context_.get(), item.key.data(), &key) == 1 &&
                         secp256k1_schnorrsig_sign32(context_.get(), item.signature.data(), message.data(),
                                                     &pair, nullptr) == 1,
                     "libsecp256k1 cannot sign");
    return item;
  }

  bool verify(const example::bip340::Signed& item) const {
    secp256k1_xonly_pubkey key;
    return secp256k1_xonly_pubkey_parse(context_.get(), &key, item.key.data()) == 1 &&
           secp256k1_schnorrsig_verify(context_.get(), item.signature.data(), item.message.data(),
                                       item.message.size(), &key) == 1;
  }

 private:
  std::shared_ptr<secp256k1_context> context_{secp256k1_context_create(SECP256K1_CONTEXT_SIGN),
                                              secp256k1_context_destroy};
};

}  // namespace parcurve::peers
