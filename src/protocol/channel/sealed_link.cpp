#include "parcurve/protocol/sealed_link.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/protocol/ecdh.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve {

using detail::SequenceCipher;

struct SealedLink::State {
  PrivateKey key = PrivateKey::generate(Curve::named("x25519"));
  std::optional<SequenceCipher> sending, receiving;
};

SealedLink::SealedLink() : state_(std::make_unique<State>()) {}
SealedLink::~SealedLink() = default;

ByteView SealedLink::greeting() const { return state_->key.public_key().point(); }

void SealedLink::accept(ByteView other) {
  if (state_->sending || std::ranges::equal(other, greeting()))
    throw std::invalid_argument("a link accepts one greeting, from the other end");
  const Bytes secret = derive(state_->key, PublicKey(state_->key.curve(), other));
  // Each direction has a key of its own, so their nonces may be the same.
  const auto cipher = [&](ByteView from, ByteView to) {
    const Bytes extracted = detail::hkdf_extract(Hash::sha256, support::concatenated({from, to}), secret);
    return SequenceCipher(
        detail::hkdf_expand(Hash::sha256, extracted, as_bytes("parcurve-mpi"), SequenceCipher::key_size),
        Bytes(SequenceCipher::nonce_size));
  };
  detail::wiping_stack([&] {
    state_->sending = cipher(greeting(), other);
    state_->receiving = cipher(other, greeting());
  });
}

Bytes SealedLink::seal(ByteView message) {
  if (!state_->sending) throw std::runtime_error("the link has not accepted a greeting yet");
  Bytes sealed(message.size() + SequenceCipher::tag_size);
  state_->sending->seal({}, message, sealed.data());
  return sealed;
}

Bytes SealedLink::open(Bytes sealed) {
  if (!state_->receiving) throw std::runtime_error("the link has failed, or has not accepted a greeting yet");
  if (!state_->receiving->open({}, sealed, sealed.data())) {
    state_->receiving.reset();
    throw std::runtime_error("a message on the link was changed");
  }
  sealed.resize(sealed.size() - SequenceCipher::tag_size);
  return sealed;
}

}  // namespace parcurve
