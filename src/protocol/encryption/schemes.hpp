#pragma once

#include "parcurve/protocol/encrypted_layout.hpp"
#include "protocol/common/header.hpp"

/// What follows the header in each kind of encrypted file.
namespace parcurve::detail {

static_assert(ElGamalLayout::pairs_start == header_size + key_tag_size);

void hpke_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink);
void hpke_decrypt(const PrivateKey& key, ByteView header, const Source& source, const Sink& sink);

void elgamal_encrypt(const PublicKey& recipient, ByteView header, const Source& source, const Sink& sink);
void elgamal_decrypt(const PrivateKey& key, const Source& source, const Sink& sink);

}  // namespace parcurve::detail
