#include "protocol/hashing/expander.hpp"

#include "protocol/common/libcrypto.hpp"
#include "protocol/hashing/isogenies.hpp"

namespace parcurve::detail {

SuiteHash::SuiteHash(const CurveParameters& curve)
    : security_bits(curve.field_bits() <= 256 || is_bls12_381(curve) ? 128
                    : curve.field_bits() <= 384                      ? 192
                                                                     : 256) {
  const bool is_25519 = curve.form != "weierstrass" && curve.modulus == power_of_two(255) - 19;
  hash_bits = is_25519 ? 512 : 2 * security_bits;
  hash = hash_bits == 256 ? Hash::sha256 : hash_bits == 384 ? Hash::sha384 : Hash::sha512;
}

Expander::Expander(Hash hash, ByteView domain)
    : hash_(hash),
      domain_(domain.size() > 255 ? digest(hash, concatenated({as_bytes("H2C-OVERSIZE-DST-"), domain}))
                                  : concatenated({domain})) {
  if (domain.empty()) throw std::invalid_argument("the domain separation tag must not be empty");
  domain_.push_back(static_cast<std::uint8_t>(domain_.size()));
}

Bytes Expander::operator()(std::size_t count, const BytesAt& message, std::size_t size) const {
  Hasher hasher(hash_);
  const std::size_t piece = hasher.size();
  const Bytes zero_block(hash_ == Hash::sha256 ? 64 : 128);
  const Bytes suffix = concatenated({big_endian(size, 2), Bytes{0}, domain_});
  Bytes input = concatenated({Bytes(piece + 1), domain_});
  Bytes seed(piece);
  // A message's last piece may run over, into the place of the next.
  Bytes uniform(count * size + piece);
  for (std::size_t i = 0; i < count; ++i) {
    hasher.add(zero_block).add(message(i)).add(suffix).finish(seed.data());
    std::uint8_t* out = &uniform[i * size];
    for (std::size_t at = 0; at < size; at += piece) {
      for (std::size_t j = 0; j < piece; ++j) input[j] = seed[j] ^ (at == 0 ? 0 : out[at - piece + j]);
      input[piece] = static_cast<std::uint8_t>(at / piece + 1);
      hasher.add(input).finish(out + at);
    }
  }
  uniform.resize(count * size);
  return uniform;
}

}  // namespace parcurve::detail
