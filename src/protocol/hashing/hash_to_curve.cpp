#include "parcurve/protocol/hash_to_curve.hpp"

#include "engine/curve_facts.hpp"
#include "engine/pipeline.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"
#include "protocol/hashing/curve_hasher.hpp"

namespace parcurve {
namespace detail {
namespace {

/// Twice the suite's security level.
std::size_t hash_bits(const CurveParameters& c) {
  return c.field_bits() <= 256 ? 256 : c.field_bits() <= 384 ? 384 : 512;
}

/// x^3 + a x + b has no root if its discriminant is a square, which leaves none or three, and x^p is not x
/// modulo it.
bool is_irreducible_cubic(const mpz_class& p, const mpz_class& a, const mpz_class& b) {
  if (mpz_jacobi(residue(-4 * a * a * a - 27 * b * b, p).get_mpz_t(), p.get_mpz_t()) != 1) return false;
  using Remainder = std::array<mpz_class, 3>;
  Remainder power{1, 0, 0};
  for (std::size_t bit = bit_length(p); bit-- > 0;) {
    std::array<mpz_class, 6> product;
    for (std::size_t i = 0; i < 9; ++i)
      product[i / 3 + i % 3 + (test_bit(p, bit) ? 1 : 0)] += power[i / 3] * power[i % 3];
    for (std::size_t i = 5; i >= 3; --i) {
      product[i - 2] -= a * product[i];
      product[i - 3] -= b * product[i];
    }
    for (std::size_t i = 0; i < 3; ++i) power[i] = residue(product[i], p);
  }
  return power != Remainder{0, 1, 0};
}

/// RFC 9380, appendix H.2.
mpz_class find_z(const mpz_class& p, const mpz_class& a, const mpz_class& b) {
  const auto symbol = [&](const mpz_class& n) {
    return mpz_jacobi(residue(n, p).get_mpz_t(), p.get_mpz_t());
  };
  for (mpz_class z = 1; z<p; z = z> 0 ? mpz_class(-z) : mpz_class(1 - z)) {
    const mpz_class x = b * inverse_vartime(z * a, p);
    if (symbol(z) == -1 && z != -1 && symbol(x * x * x + a * x + b) != -1 &&
        is_irreducible_cubic(p, a, b - z))
      return z;
  }
  throw std::invalid_argument("the curve is too small to hash to");
}

SwuParameters swu_parameters(const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  if (c.form != "weierstrass" || c.field_bits() <= 8) {
    throw std::invalid_argument(
        "hashing to a curve needs a short Weierstrass curve over GF(p), such as P-256; " + c.name +
        " is not one");
  }
  require_possible_cofactor(c);
  SwuParameters map{c.a, c.b, 0, 0, divide_up(c.field_bits() + hash_bits(c) / 2, 8)};
  if (same_curve(curve, Curve::named("secp256k1"))) {
    // The RFC's isogenous curve is y^2 = x^3 - 30 r^2 x + 253 b for a cube root r of -4b, and the way back
    // has -3r.
    map.a = mpz_class("0x3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533");
    map.b = 253 * c.b;
    map.kernel_x = residue(-360 * c.b * inverse_vartime(map.a, c.modulus), c.modulus);
  }
  if (map.a == 0 || map.b == 0)
    throw std::invalid_argument("apart from secp256k1, hashing to a curve needs a and b not to be zero");
  map.z = find_z(c.modulus, map.a, map.b);
  return map;
}

}  // namespace

CurveHasher::CurveHasher(const Curve& curve, ByteView domain)
    : hash_(std::array{Hash::sha256, Hash::sha384, Hash::sha512}[hash_bits(curve.parameters()) / 128 - 2]),
      domain_(domain.size() > 255 ? digest(hash_, concatenated({as_bytes("H2C-OVERSIZE-DST-"), domain}))
                                  : concatenated({domain})),
      map_(swu_parameters(curve)) {
  if (domain.empty()) throw std::invalid_argument("the domain separation tag must not be empty");
  domain_.push_back(static_cast<std::uint8_t>(domain_.size()));
}

std::string CurveHasher::suite(const Curve& curve) {
  std::string name = curve.name();
  for (const std::string bits : {"256", "384", "521"}) {
    if (same_curve(curve, Curve::named("P-" + bits))) name = "P" + bits;
  }
  return name + "_XMD:SHA-" + std::to_string(hash_bits(curve.parameters())) + "_SSWU_RO_";
}

void CurveHasher::hash(Chunk& chunk, const BytesAt& message) const {
  PointBlock& block = chunk.points.emplace_back(chunk.size, chunk.curve.codec->words);
  // expand_message_xmd, for two field elements a message.
  Hasher hasher(hash_);
  const std::size_t size = hasher.size();
  const std::size_t stride = size * divide_up(2 * map_.element_size, size);
  const Bytes zero_block(hash_ == Hash::sha256 ? 64 : 128);
  const Bytes suffix = concatenated({big_endian(2 * map_.element_size, 2), Bytes{0}, domain_});
  Bytes input = concatenated({Bytes(size + 1), domain_});
  Bytes seed(size);
  Bytes uniform(block.padded() * stride);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    hasher.add(zero_block).add(message(chunk.first + i)).add(suffix).finish(seed.data());
    std::uint8_t* out = &uniform[i * stride];
    for (std::size_t at = 0; at < stride; at += size) {
      for (std::size_t j = 0; j < size; ++j) input[j] = seed[j] ^ (at == 0 ? 0 : out[at - size + j]);
      input[size] = static_cast<std::uint8_t>(at / size + 1);
      hasher.add(input).finish(out + at);
    }
  }
  chunk.engine.map_to_curve(map_, uniform.data(), stride, block);
  const mpz_class& cofactor = chunk.curve.parameters.cofactor;
  if (cofactor != 1) chunk.engine.multiply(block, Scalar(cofactor));
}

}  // namespace detail

Results hash_to_curve(const Curve& curve, ByteView domain, std::span<const ByteView> messages,
                      const Options& options) {
  const detail::CurveHasher hasher(curve, domain);
  const auto compute = [&](detail::Chunk& chunk) {
    hasher.hash(chunk, [&](std::size_t i) { return messages[i]; });
  };
  return detail::run_batch(curve, {.size = messages.size(), .compute = compute}, options);
}

std::string hash_to_curve_suite(const Curve& curve) {
  detail::swu_parameters(curve);
  return detail::CurveHasher::suite(curve);
}

}  // namespace parcurve
