#include "parcurve/protocol/encryption.hpp"

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/option_names.hpp"
#include "protocol/common/header.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/encryption/schemes.hpp"

namespace parcurve {

using detail::Format;

void encrypt(const PublicKey& recipient, const Source& plaintext, const Sink& ciphertext, Scheme scheme,
             const Options& options) {
  refuse_signing_keys(recipient.curve());
  const detail::ProtocolMethod method(recipient.curve(), options);
  const bool hpke = scheme == Scheme::hpke;
  const Bytes header = detail::make_header(hpke ? Format::hpke : Format::elgamal, recipient.curve());
  const auto seal = hpke ? detail::hpke_encrypt : detail::elgamal_encrypt;
  detail::wiping_stack([&] { seal(recipient, header, plaintext, ciphertext, method); });
}

void decrypt(const PrivateKey& key, const Source& ciphertext, const Sink& plaintext, Scheme scheme,
             const Options& options) {
  refuse_signing_keys(key.curve());
  const detail::ProtocolMethod method(key.curve(), options);
  Bytes header(detail::header_size);
  header.resize(detail::read_fully(ciphertext, header));
  const bool hpke =
      detail::check_header(header, {Format::hpke, Format::elgamal}, key.curve()) == Format::hpke;
  if (hpke != (scheme == Scheme::hpke)) {
    throw detail::OptionError(hpke ? "this is an HPKE file, not an ElGamal one; leave out `scheme=`"
                                   : "this is an ElGamal file, in which a change would go unnoticed; if you "
                                     "trust it, open it with `scheme='elgamal'`");
  }
  if (hpke) {
    detail::wiping_stack([&] { detail::hpke_decrypt(key, header, ciphertext, plaintext, method); });
  } else {
    detail::wiping_stack([&] { detail::elgamal_decrypt(key, ciphertext, plaintext, method); });
  }
}

Bytes encrypt(const PublicKey& recipient, ByteView plaintext, Scheme scheme, const Options& options) {
  Bytes ciphertext;
  encrypt(recipient, source_of(plaintext), sink_into(ciphertext), scheme, options);
  return ciphertext;
}

Bytes decrypt(const PrivateKey& key, ByteView ciphertext, Scheme scheme, const Options& options) {
  Bytes plaintext;
  decrypt(key, source_of(ciphertext), sink_into(plaintext), scheme, options);
  return plaintext;
}

}  // namespace parcurve
