#include "protocol/keys/passwords.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include <cerrno>

#include "protocol/common/libcrypto.hpp"
#include "protocol/keys/key_kinds.hpp"

namespace parcurve::detail {
namespace {

constexpr int iterations_written = 600'000;
constexpr int max_iterations = 10'000'000;
constexpr int salt_size = 16;

/// scrypt takes 128 N r bytes, and p times as long as it takes to fill them.
constexpr std::uint64_t max_scrypt_bytes = std::uint64_t{1} << 30;
constexpr std::uint64_t max_scrypt_work = 4 * max_scrypt_bytes;
constexpr std::size_t gcm_tag_size = 16;

using Context = Owned<EVP_CIPHER_CTX>;

[[noreturn]] void refuse_cipher() {
  ERR_clear_error();
  throw std::invalid_argument(
      "the key's cipher, or the hash of its password, is obsolete or unknown. If OpenSSL wrote it, convert "
      "it with 'openssl pkcs8 "
      "-provider legacy -provider default -topk8 -in FILE'; otherwise save it again from its own program, "
      "with AES, and scrypt or PBKDF2 over SHA-256");
}

/// libcrypto takes a null password as none, which is not the empty one.
const char* text_of(ByteView password) { return password.empty() ? "" : as_text(password).data(); }

Context cipher_for(const X509_ALGOR* scheme, ByteView password, bool encrypting) {
  Context context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  if (EVP_PBE_CipherInit(scheme->algorithm, text_of(password), static_cast<int>(password.size()),
                         scheme->parameter, context.get(), encrypting ? 1 : 0) != 1) {
    refuse_cipher();
  }
  return context;
}

std::optional<Bytes> run_cipher(const Context& context, ByteView input) {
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

/// The key that PBES2's first field asks for (RFC 8018 and RFC 7914).
Bytes stretched(const der::Item& derivation, ByteView password, std::size_t size) {
  const std::vector<der::Item> fields = derivation[1].children();
  const ByteView salt = derivation[1][0].octets();
  const mpz_class cost = derivation[1][1].integer();
  Bytes key(size);
  int done = 0;
  if (OBJ_txt2nid(derivation[0].oid().c_str()) == NID_id_scrypt) {
    const mpz_class r = derivation[1][2].integer();
    const mpz_class p = derivation[1][3].integer();
    if (r == 0 || 128 * cost * r > max_scrypt_bytes || 128 * cost * r * p > max_scrypt_work) {
      throw std::invalid_argument(
          "the key's scrypt settings take more than the limit of 1 GiB, filled four times; save it again "
          "from its own program, with a lower cost");
    }
    errno = 0;
    done = EVP_PBE_scrypt(text_of(password), password.size(), salt.data(), salt.size(), cost.get_ui(),
                          r.get_ui(), p.get_ui(), max_scrypt_bytes + (1 << 20), key.data(), size);
    if (done != 1 && errno == ENOMEM) throw std::bad_alloc();
  } else {
    const int mac =
        fields.back().tag == V_ASN1_SEQUENCE ? OBJ_txt2nid(fields.back()[0].oid().c_str()) : NID_hmacWithSHA1;
    int hash = NID_undef;
    done = EVP_PBE_find(EVP_PBE_TYPE_PRF, mac, nullptr, &hash, nullptr) == 1 &&
           PKCS5_PBKDF2_HMAC(text_of(password), static_cast<int>(password.size()), salt.data(),
                             static_cast<int>(salt.size()), static_cast<int>(cost.get_si()),
                             EVP_get_digestbynid(hash), static_cast<int>(size), key.data());
  }
  if (done != 1) refuse_cipher();
  return key;
}

/// PBES2, for what EVP_PBE_CipherInit refuses and PyCryptodome writes: scrypt on more than 32 MiB, and GCM
/// with its tag after the ciphertext.
std::optional<Bytes> unlock_pbes2(const der::Item& parameters, const EVP_CIPHER* cipher, ByteView password,
                                  ByteView sealed) {
  const der::Item given = parameters[1][1];
  const ByteView iv = (given.tag == V_ASN1_SEQUENCE ? given[0] : given).octets();
  const bool has_tag = EVP_CIPHER_get_mode(cipher) == EVP_CIPH_GCM_MODE;
  if (std::ssize(iv) != EVP_CIPHER_get_iv_length(cipher) || sealed.size() < gcm_tag_size) return std::nullopt;
  const Bytes key = stretched(parameters[0], password, EVP_CIPHER_get_key_length(cipher));
  const Context context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  if (EVP_DecryptInit_ex2(context.get(), cipher, key.data(), iv.data(), nullptr) != 1) refuse_cipher();
  if (!has_tag) return run_cipher(context, sealed);
  Bytes tag = concatenated({sealed.last(gcm_tag_size)});
  check_libcrypto(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, gcm_tag_size, tag.data()) == 1);
  return run_cipher(context, sealed.first(sealed.size() - gcm_tag_size));
}

std::optional<Bytes> unlock_pkcs8(ByteView content, ByteView password) {
  const der::Item info = der::Item::first(content);
  // Every scheme's parameters are a salt and then a cost. PBES2 has them inside its first field.
  const der::Item parameters = info[0][1];
  const der::Item cost = parameters[0].tag == V_ASN1_SEQUENCE ? parameters[0][1][1] : parameters[1];
  if (cost.integer() > max_iterations)
    throw std::invalid_argument("the key's password takes more than the limit of 10,000,000 iterations");
  if (parameters[0].tag == V_ASN1_SEQUENCE) {
    const EVP_CIPHER* cipher = EVP_get_cipherbynid(OBJ_txt2nid(parameters[1][0].oid().c_str()));
    if (cipher == nullptr) refuse_cipher();
    if (OBJ_txt2nid(parameters[0][0].oid().c_str()) == NID_id_scrypt ||
        EVP_CIPHER_get_mode(cipher) == EVP_CIPH_GCM_MODE)
      return unlock_pbes2(parameters, cipher, password, info[1].octets());
  }
  const Bytes algorithm = der::tagged(V_ASN1_SEQUENCE, info[0].content);
  const std::uint8_t* next = algorithm.data();
  const Owned<X509_ALGOR> scheme(d2i_X509_ALGOR(nullptr, &next, static_cast<long>(algorithm.size())),
                                 X509_ALGOR_free);
  return scheme ? run_cipher(cipher_for(scheme.get(), password, false), info[1].octets()) : std::nullopt;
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
  const auto locked = run_cipher(cipher_for(scheme.get(), password, true), pkcs8);
  check_libcrypto(locked.has_value());
  return der::sequence({algorithm, der::octets(*locked)});
}

}  // namespace parcurve::detail
