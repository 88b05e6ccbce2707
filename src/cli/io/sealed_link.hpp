#pragma once

#include <optional>

#include "parcurve/protocol/ecdh.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::cli {

/// One end of an encrypted link between two processes, whose messages arrive in order. The two agree its keys
/// by X25519. That keeps out whoever listens, but not someone who can stand between them from the start.
class SealedLink {
 public:
  /// For the other end, in the clear.
  ByteView greeting() const { return key_.public_key().point(); }
  void accept(ByteView other) {
    const Bytes secret = derive(key_, PublicKey(key_.curve(), other));
    sending_ = cipher(secret, greeting(), other);
    receiving_ = cipher(secret, other, greeting());
  }

  Bytes seal(ByteView message) {
    Bytes sealed(message.size() + Cipher::tag_size);
    sending_.value().seal({}, message, sealed.data());
    return sealed;
  }
  /// Throws std::runtime_error if the message was changed.
  Bytes open(Bytes sealed) {
    if (!receiving_.value().open({}, sealed, sealed.data()))
      throw std::runtime_error("a message between ranks was changed");
    sealed.resize(sealed.size() - Cipher::tag_size);
    return sealed;
  }

 private:
  using Cipher = detail::SequenceCipher;

  /// Each direction has a key of its own, so their nonces may be the same.
  static Cipher cipher(ByteView secret, ByteView from, ByteView to) {
    const Bytes extracted = detail::hkdf_extract(Hash::sha256, support::concatenated({from, to}), secret);
    return {detail::hkdf_expand(Hash::sha256, extracted, as_bytes("parcurve-mpi"), Cipher::key_size),
            Bytes(Cipher::nonce_size)};
  }

  PrivateKey key_ = PrivateKey::generate(Curve::named("x25519"));
  std::optional<Cipher> sending_;
  std::optional<Cipher> receiving_;
};

}  // namespace parcurve::cli
