#pragma once

#include <openssl/evp.h>

#include <array>
#include <initializer_list>

#include "parcurve/protocol/hash.hpp"
#include "support/owned.hpp"

/// The symmetric primitives, from libcrypto. A failure inside it throws std::runtime_error.
namespace parcurve::detail {

struct HashFacts {
  Hash hash;
  std::string_view name;
  std::size_t size;
};
/// In the order of Hash. libcrypto knows them by the same names.
inline constexpr std::array<HashFacts, 9> hashes{{{Hash::sha1, "sha1", 20},
                                                  {Hash::sha224, "sha224", 28},
                                                  {Hash::sha256, "sha256", 32},
                                                  {Hash::sha384, "sha384", 48},
                                                  {Hash::sha512, "sha512", 64},
                                                  {Hash::sha3_224, "sha3-224", 28},
                                                  {Hash::sha3_256, "sha3-256", 32},
                                                  {Hash::sha3_384, "sha3-384", 48},
                                                  {Hash::sha3_512, "sha3-512", 64}}};
inline const HashFacts& facts_of(Hash hash) { return hashes.at(static_cast<std::size_t>(hash)); }

void check_libcrypto(bool succeeded);

Bytes concatenated(std::initializer_list<ByteView> parts);
Bytes big_endian(std::uint64_t value, std::size_t size);
/// Up to 8 bytes.
std::uint64_t from_big_endian(ByteView bytes);
/// In constant time. The verdict is public.
bool same_bytes(ByteView a, ByteView b);

/// Fills the buffer unless the source ends first, and says how much it got.
std::size_t read_fully(const Source& source, std::span<std::uint8_t> buffer);

Bytes random_bytes(std::size_t size);

/// One hash after another, without the cost of setting each up.
class Hasher {
 public:
  explicit Hasher(Hash hash);
  std::size_t size() const;
  Hasher& add(ByteView bytes);
  /// Writes size() bytes and starts afresh.
  void finish(std::uint8_t* out);
  Bytes finish();

 private:
  Owned<EVP_MD> method_;
  Owned<EVP_MD_CTX> context_;
};

/// One HMAC after another, likewise.
class Hmac {
 public:
  explicit Hmac(Hash hash);
  /// The key is not empty. `out` has the hash's size, and may be the key or a part of the message.
  void operator()(ByteView key, std::initializer_list<ByteView> message, std::span<std::uint8_t> out);

 private:
  Owned<EVP_MAC_CTX> context_;
};

Bytes hmac(Hash hash, ByteView key, ByteView message);
Bytes hkdf_extract(Hash hash, ByteView salt, ByteView material);
Bytes hkdf_expand(Hash hash, ByteView key, ByteView info, std::size_t size);

/// AES-256 on single blocks.
class BlockCipher {
 public:
  static constexpr std::size_t key_size = 32;
  using Block = std::array<std::uint8_t, 16>;
  enum Direction { decrypting, encrypting };

  BlockCipher(ByteView key, Direction direction);
  Block operator()(const Block& block);

 private:
  Owned<EVP_CIPHER_CTX> context_;
};

/// AES-256-GCM on a sequence of messages. Each nonce is the base XOR the message's number, as in RFC 9180.
class SequenceCipher {
 public:
  static constexpr std::size_t key_size = 32;
  static constexpr std::size_t nonce_size = 12;
  static constexpr std::size_t tag_size = 16;

  SequenceCipher(ByteView key, ByteView base_nonce);

  /// Writes the ciphertext and then the tag. `out` may be the plaintext itself.
  void seal(ByteView associated, ByteView plaintext, std::uint8_t* out);
  /// False if the message is not authentic; what was written must then be discarded.
  bool open(ByteView associated, ByteView sealed, std::uint8_t* out);

 private:
  void process(bool sealing, ByteView associated, ByteView input, std::uint8_t* out);

  Owned<EVP_CIPHER_CTX> context_;
  Bytes base_nonce_;
  std::uint64_t sequence_ = 0;
};

}  // namespace parcurve::detail
