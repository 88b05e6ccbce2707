#include "protocol/common/libcrypto.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <array>

#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve {
namespace detail {
namespace {

/// Each name is a literal, so it ends in a zero.
const char* name_of(Hash hash) { return facts_of(hash).name.data(); }

OSSL_PARAM parameter(const char* name, ByteView bytes) {
  // libcrypto takes a null pointer as no value, even with a length of zero.
  return OSSL_PARAM_construct_octet_string(
      name, const_cast<std::uint8_t*>(bytes.empty() ? as_bytes("").data() : bytes.data()), bytes.size());
}

}  // namespace

void check_libcrypto(bool succeeded) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  throw std::runtime_error(std::string("libcrypto failed: ") +
                           (reason != nullptr ? reason : "no reason given"));
}

bool same_bytes(ByteView a, ByteView b) {
  return a.size() == b.size() && declassified(CRYPTO_memcmp(a.data(), b.data(), a.size())) == 0;
}

Bytes random_bytes(std::size_t size) {
  Bytes bytes(size);
  check_libcrypto(RAND_priv_bytes_ex(nullptr, bytes.data(), size, 0) == 1);
  return bytes;
}

Hasher::Hasher(Hash hash)
    : method_(EVP_MD_fetch(nullptr, name_of(hash), nullptr), EVP_MD_free),
      context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  check_libcrypto(method_ && context_ && EVP_DigestInit_ex2(context_.get(), method_.get(), nullptr) == 1);
}

std::size_t Hasher::size() const { return static_cast<std::size_t>(EVP_MD_get_size(method_.get())); }

std::size_t Hasher::block_size() const {
  return static_cast<std::size_t>(EVP_MD_get_block_size(method_.get()));
}

Hasher& Hasher::add(ByteView bytes) {
  check_libcrypto(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  return *this;
}

void Hasher::finish(std::uint8_t* out) {
  check_libcrypto(EVP_DigestFinal_ex(context_.get(), out, nullptr) == 1 &&
                  EVP_DigestInit_ex2(context_.get(), nullptr, nullptr) == 1);
}

Bytes Hasher::finish() {
  Bytes out(size());
  finish(out.data());
  return out;
}

void Hasher::finish_after(const Hasher& start, ByteView message, std::uint8_t* out) {
  check_libcrypto(EVP_MD_CTX_copy_ex(context_.get(), start.context_.get()) == 1);
  check_libcrypto(EVP_DigestFinal_ex(add(message).context_.get(), out, nullptr) == 1);
}

void Hmac::operator()(ByteView key, std::initializer_list<ByteView> message, std::span<std::uint8_t> out) {
  // No hash has a block of over 144 bytes.
  std::array<std::uint8_t, 144 + EVP_MAX_MD_SIZE> text{};
  const std::size_t block = hasher.block_size();
  if (key.size() > block) {
    hasher.add(key).finish(text.data());
  } else {
    std::ranges::copy(key, text.begin());
  }
  for (std::uint8_t& byte : text) byte ^= 0x36;
  hasher.add(ByteView(text).first(block));
  for (const ByteView part : message) hasher.add(part);
  for (std::uint8_t& byte : text) byte ^= 0x36 ^ 0x5c;
  hasher.finish(&text[block]);
  hasher.add(ByteView(text).first(block + out.size())).finish(out.data());
  wipe(text.data(), text.size());
}

Bytes hmac(Hash hash, ByteView key, ByteView message) {
  Bytes out(facts_of(hash).size);
  Hmac{hash}(key, {message}, out);
  return out;
}

/// The extraction is this HMAC by definition. libcrypto's own frees its salt unwiped, and HPKE's is a secret.
Bytes hkdf_extract(Hash hash, ByteView salt, ByteView material) { return hmac(hash, salt, material); }

Bytes hkdf_expand(Hash hash, ByteView key, ByteView info, std::size_t size) {
  const Owned<EVP_KDF> method(EVP_KDF_fetch(nullptr, "HKDF", nullptr), EVP_KDF_free);
  const Owned<EVP_KDF_CTX> context(EVP_KDF_CTX_new(method.get()), EVP_KDF_CTX_free);
  int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
  const std::array parameters{
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, const_cast<char*>(name_of(hash)), 0),
      OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode), parameter(OSSL_KDF_PARAM_KEY, key),
      parameter(OSSL_KDF_PARAM_INFO, info), OSSL_PARAM_construct_end()};
  Bytes out(size);
  check_libcrypto(context && EVP_KDF_derive(context.get(), out.data(), size, parameters.data()) == 1);
  return out;
}

BlockCipher::BlockCipher(ByteView key, Direction direction)
    : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free) {
  check_libcrypto(
      context_ &&
      EVP_CipherInit_ex2(context_.get(), EVP_aes_256_ecb(), key.data(), nullptr, direction, nullptr) == 1 &&
      EVP_CIPHER_CTX_set_padding(context_.get(), 0) == 1);
}

BlockCipher::Block BlockCipher::operator()(const Block& block) {
  Block out = block;
  each({&out, 1});
  return out;
}

void BlockCipher::each(std::span<Block> blocks) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(blocks.data());
  int size = 0;
  check_libcrypto(blocks.empty() || EVP_CipherUpdate(context_.get(), bytes, &size, bytes,
                                                     static_cast<int>(blocks.size_bytes())) == 1);
}

SequenceCipher::SequenceCipher(ByteView key, ByteView base_nonce)
    : context_(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free), base_nonce_(base_nonce.begin(), base_nonce.end()) {
  check_libcrypto(context_ && EVP_CipherInit_ex2(context_.get(), EVP_aes_256_gcm(), key.data(), nullptr, 1,
                                                 nullptr) == 1);
}

void SequenceCipher::process(bool sealing, ByteView associated, ByteView input, std::uint8_t* out) {
  Bytes nonce = big_endian(sequence_++, nonce_size);
  for (std::size_t i = 0; i < nonce_size; ++i) nonce[i] ^= base_nonce_[i];
  int size = 0;
  check_libcrypto(
      EVP_CipherInit_ex2(context_.get(), nullptr, nullptr, nonce.data(), sealing ? 1 : 0, nullptr) == 1 &&
      EVP_CipherUpdate(context_.get(), nullptr, &size, associated.data(),
                       static_cast<int>(associated.size())) == 1 &&
      (input.empty() ||
       EVP_CipherUpdate(context_.get(), out, &size, input.data(), static_cast<int>(input.size())) == 1));
}

void SequenceCipher::seal(ByteView associated, ByteView plaintext, std::uint8_t* out) {
  process(true, associated, plaintext, out);
  std::uint8_t* tag = out + plaintext.size();
  int size = 0;
  check_libcrypto(EVP_CipherFinal_ex(context_.get(), tag, &size) == 1 &&
                  EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, tag_size, tag) == 1);
}

bool SequenceCipher::open(ByteView associated, ByteView sealed, std::uint8_t* out) {
  if (sealed.size() < tag_size) return false;
  process(false, associated, sealed.first(sealed.size() - tag_size), out);
  std::array<std::uint8_t, tag_size> tag{};
  std::copy_n(sealed.last(tag_size).begin(), tag_size, tag.begin());
  check_libcrypto(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, tag_size, tag.data()) == 1);
  int size = 0;
  return public_verdict([&] { return EVP_CipherFinal_ex(context_.get(), tag.data(), &size) == 1; });
}

}  // namespace detail

Bytes digest(Hash hash, ByteView message) {
  return detail::wiping_stack([&] { return detail::Hasher(hash).add(message).finish(); },
                              detail::stack_needed(0));
}

Bytes digest(Hash hash, const Source& message) {
  return detail::wiping_stack([&] {
    detail::Hasher hasher(hash);
    Bytes buffer(std::size_t{1} << 16);
    while (const std::size_t count = message(buffer)) hasher.add(ByteView(buffer).first(count));
    return hasher.finish();
  });
}

}  // namespace parcurve
