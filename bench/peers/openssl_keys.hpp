#pragma once

#include <openssl/evp.h>
#include <openssl/pem.h>

#include "parcurve/protocol/keys.hpp"
#include "peers/owned.hpp"

namespace parcurve::peers {

/// The key in OpenSSL, ready for `init`'s operation, such as EVP_PKEY_sign_init's.
inline std::shared_ptr<EVP_PKEY_CTX> openssl_context(const PrivateKey& key, int (*init)(EVP_PKEY_CTX*)) {
  const Bytes pem = key.to_pem();
  const Owned<BIO> text(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all);
  const Owned<EVP_PKEY> read(PEM_read_bio_PrivateKey(text.get(), nullptr, nullptr, nullptr), EVP_PKEY_free);
  std::shared_ptr<EVP_PKEY_CTX> context(read ? EVP_PKEY_CTX_new(read.get(), nullptr) : nullptr,
                                        EVP_PKEY_CTX_free);
  if (!context || init(context.get()) != 1) throw std::runtime_error("OpenSSL does not take the key");
  return context;
}

}  // namespace parcurve::peers
