#pragma once

#include <openssl/evp.h>

#include <array>
#include <initializer_list>

#include "parcurve/protocol/hash_names.hpp"
#include "parcurve/support/byte_tools.hpp"
#include "support/owned.hpp"

/// The symmetric primitives, from libcrypto. A failure inside it throws std::runtime_error.
namespace parcurve::detail {

void check_libcrypto(bool succeeded);

/// In constant time. The verdict is public.
bool same_bytes(ByteView a, ByteView b);

Bytes random_bytes(std::size_t size);

/// One hash after another, without the cost of setting each up.
class Hasher {
 public:
  explicit Hasher(Hash hash);
  std::size_t size() const;
  std::size_t block_size() const;
  Hasher& add(ByteView bytes);
  /// Writes size() bytes and starts afresh.
  void finish(std::uint8_t* out);
  Bytes finish();
  /// The digest of all that `start` was given and then the message. This hasher is then only good for more
  /// such calls.
  void finish_after(const Hasher& start, ByteView message, std::uint8_t* out);

 private:
  Owned<EVP_MD> method_;
  Owned<EVP_MD_CTX> context_;
};

/// One HMAC after another, likewise (RFC 2104). With libcrypto's own, a signature takes a twelfth longer.
class Hmac {
 public:
  explicit Hmac(Hash hash) : hasher(hash) {}
  /// `out` has the hash's size, and may be the key or a part of the message.
  void operator()(ByteView key, std::initializer_list<ByteView> message, std::span<std::uint8_t> out);

  /// It is free for other hashes between calls.
  Hasher hasher;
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
  /// The same for each, in place.
  void each(std::span<Block> blocks);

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
