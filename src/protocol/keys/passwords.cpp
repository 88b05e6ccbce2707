#include "protocol/keys/passwords.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "protocol/common/libcrypto.hpp"
#include "protocol/keys/key_kinds.hpp"

namespace parcurve::detail {
namespace {

constexpr int iterations_written = 600'000;
constexpr int max_iterations = 10'000'000;
constexpr int salt_size = 16;

[[noreturn]] void refuse_cipher() {
  ERR_clear_error();
  throw std::invalid_argument(
      "the key's cipher is obsolete or unknown, or needs too much memory; convert it with 'openssl pkcs8 "
      "-provider legacy -provider default -topk8 -in FILE'");
}

/// libcrypto takes a null password as none, which is not the empty one.
const char* text_of(ByteView password) { return password.empty() ? "" : as_text(password).data(); }

std::optional<Bytes> run_cipher(const X509_ALGOR* scheme, ByteView password, ByteView input,
                                bool encrypting) {
  const Owned<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  if (EVP_PBE_CipherInit(scheme->algorithm, text_of(password), static_cast<int>(password.size()),
                         scheme->parameter, context.get(), encrypting ? 1 : 0) != 1) {
    refuse_cipher();
  }
  Bytes output(input.size() + EVP_MAX_BLOCK_LENGTH);
  int size = 0;
  int last = 0;
  const bool done = EVP_CipherUpdate(context.get(), output.data(), &size, input.data(),
                                     static_cast<int>(input.size())) == 1 &&
                    EVP_CipherFinal_ex(context.get(), output.data() + size, &last) == 1;
  if (!done) return std::nullopt;
  output.resize(static_cast<std::size_t>(size) + static_cast<std::size_t>(last));
  return output;
}

std::optional<Bytes> unlock_pkcs8(ByteView content, ByteView password) {
  const der::Item info = der::Item::first(content);
  // Every scheme's parameters are a salt and then a cost. PBES2 has them inside its first field.
  const der::Item parameters = info[0][1];
  const der::Item cost = parameters[0].tag == V_ASN1_SEQUENCE ? parameters[0][1][1] : parameters[1];
  if (cost.integer() > max_iterations)
    throw std::invalid_argument("the key's password takes more than the limit of 10,000,000 iterations");
  const Bytes algorithm = der::tagged(V_ASN1_SEQUENCE, info[0].content);
  const std::uint8_t* next = algorithm.data();
  const Owned<X509_ALGOR> scheme(d2i_X509_ALGOR(nullptr, &next, static_cast<long>(algorithm.size())),
                                 X509_ALGOR_free);
  return scheme ? run_cipher(scheme.get(), password, info[1].octets(), false) : std::nullopt;
}

std::optional<Bytes> unlock_traditional(const PemBlock& block, ByteView password) {
  std::string headers = "Proc-Type: 4,ENCRYPTED\nDEK-Info: " + block.cipher + '\n';
  EVP_CIPHER_INFO cipher{};
  if (PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher) != 1 ||
      !Owned<EVP_CIPHER>(EVP_CIPHER_fetch(nullptr, EVP_CIPHER_get0_name(cipher.cipher), nullptr),
                         EVP_CIPHER_free)) {
    refuse_cipher();
  }
  const auto give = [](char* buffer, int room, int /*writing*/, void* given) {
    return static_cast<int>(
        as_text(*static_cast<ByteView*>(given)).copy(buffer, static_cast<std::size_t>(room)));
  };
  Bytes content = block.content;
  auto size = static_cast<long>(content.size());
  if (PEM_do_header(&cipher, content.data(), &size, give, &password) != 1) return std::nullopt;
  content.resize(static_cast<std::size_t>(size));
  return content;
}

}  // namespace

std::optional<Bytes> unlock_key(const PemBlock& block, ByteView password) {
  auto content =
      block.encrypted ? unlock_traditional(block, password) : unlock_pkcs8(block.content, password);
  ERR_clear_error();
  // One wrong password in 256 leaves padding that looks right.
  return content && kind_of_key(*content) <= KeyKind::other_private_key ? content : std::nullopt;
}

Bytes lock_key(ByteView pkcs8, ByteView password) {
  const Owned<X509_ALGOR> scheme(PKCS5_pbe2_set_iv(EVP_aes_256_cbc(), iterations_written, nullptr, salt_size,
                                                   nullptr, NID_hmacWithSHA256),
                                 X509_ALGOR_free);
  check_libcrypto(scheme != nullptr);
  Bytes algorithm(static_cast<std::size_t>(i2d_X509_ALGOR(scheme.get(), nullptr)));
  std::uint8_t* next = algorithm.data();
  i2d_X509_ALGOR(scheme.get(), &next);
  const auto locked = run_cipher(scheme.get(), password, pkcs8, true);
  check_libcrypto(locked.has_value());
  return der::sequence({algorithm, der::octets(*locked)});
}

}  // namespace parcurve::detail
