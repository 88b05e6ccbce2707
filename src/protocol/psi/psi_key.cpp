#include "protocol/psi/psi_key.hpp"

#include "engine/pipeline/curve_state.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/common/order_field.hpp"

namespace parcurve::detail {
namespace {

Bytes derived(const PrivateKey& key, ByteView purpose, std::size_t size) {
  return hkdf_expand(Hash::sha256, hkdf_extract(Hash::sha256, as_bytes("parcurve-PSI-key"), key.scalar()),
                     purpose, size);
}

}  // namespace

Bytes psi_scalar(const PrivateKey& key) {
  const OrderField field(key.curve());
  return wiping_stack([&] {
    for (std::uint32_t attempt = 0;; ++attempt) {
      Bytes scalar = field.leading_bits(
          derived(key, concatenated({as_bytes("scalar"), big_endian(attempt, 4)}), field.size()));
      if (!field.in_range(scalar)) continue;
      if (codec_of(key.curve()).scalar_order == ByteOrder::little) std::ranges::reverse(scalar);
      return scalar;
    }
  });
}

Bytes psi_tag(const PrivateKey& key, bool raw_key) {
  refuse_signing_keys(key.curve());
  return raw_key ? key_tag(key.public_key()) : flipped(key_tag(key.public_key()));
}

Bytes flipped(Bytes tag) {
  for (std::uint8_t& byte : tag) byte ^= 0xff;
  return tag;
}

BlockCipher label_cipher(const PrivateKey& key, BlockCipher::Direction direction) {
  return {derived(key, as_bytes("label"), BlockCipher::key_size), direction};
}

}  // namespace parcurve::detail
