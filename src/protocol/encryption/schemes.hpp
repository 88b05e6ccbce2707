#pragma once

#include "engine/pipeline/protocol_method.hpp"
#include "parcurve/protocol/encrypted_layout.hpp"
#include "protocol/common/header.hpp"

/// What follows the header in each kind of encrypted file.
namespace parcurve::detail {

static_assert(ElGamalLayout::pairs_start == header_size + key_tag_size);

void hpke_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink,
                  const ProtocolMethod& method);
void hpke_decrypt(const PrivateKey& key, ByteView header, const Source& source, const Sink& sink,
                  const ProtocolMethod& method);

void elgamal_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink,
                     const ProtocolMethod& method);
void elgamal_decrypt(const PrivateKey& key, const Source& source, const Sink& sink,
                     const ProtocolMethod& method);

}  // namespace parcurve::detail
