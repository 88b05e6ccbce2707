#include "backend/avx512/modulus.hpp"

#include <optional>

namespace parcurve::detail {
namespace {

using Limbs = IfmaModulus::Limbs;

Octet in_every_lane(Word value) {
  Octet octet{};
  octet.lane.fill(value);
  return octet;
}

Word low_limb(const mpz_class& n) { return words_of(residue(n, power_of_two(ifma_bits)), 1)[0]; }

/// The sizes of p's limbs under the shape's signs, if it has that shape.
std::optional<Limbs> terms_of(const mpz_class& p, const IfmaShape& shape) {
  mpz_class rest = shape.minus_one ? p + 1 : p;
  Limbs terms{};
  for (std::size_t j = 0; j < shape.limbs; ++j, rest >>= ifma_bits) {
    const bool subtracted = (shape.subtracted >> j & 1) != 0;
    const Word size = low_limb(subtracted ? -rest : rest);
    if (size != 0 && !subtracted && (shape.added >> j & 1) == 0) return {};
    terms[j] = in_every_lane(size);
    if (subtracted) rest += size;
  }
  return rest == 0 ? std::optional(terms) : std::nullopt;
}

/// These limits keep each factor of a fold within 52 bits.
bool wraps(const mpz_class& p) {
  const std::size_t bits = bit_length(p);
  return ifma_bits * ifma_limbs_for(bits) - bits <= 12 && bit_length(power_of_two(bits) - p) <= 40;
}

IfmaShape shape_of(const mpz_class& p) {
  const std::size_t limbs = ifma_limbs_for(bit_length(p));
  for (const IfmaShape& shape : special_ifma_shapes) {
    if (shape.mersenne && p + 1 != power_of_two(ifma_bits * (limbs - 1) + 1)) continue;
    if (shape.limbs == limbs && (shape.wraps ? wraps(p) : terms_of(p, shape).has_value())) return shape;
  }
  return {limbs};
}

}  // namespace

Limbs ifma_limbs_of(const mpz_class& n) {
  Limbs limbs{};
  for (std::size_t j = 0; j < limbs.size(); ++j) limbs[j] = in_every_lane(low_limb(n >> (ifma_bits * j)));
  return limbs;
}

IfmaModulus::IfmaModulus(const mpz_class& p)
    : shape(shape_of(p)),
      prime(ifma_limbs_of(p)),
      twice_prime(ifma_limbs_of(2 * p)),
      half_above(ifma_limbs_of((p + 1) / 2)) {
  const std::size_t bits = bit_length(p);
  const std::size_t n = shape.limbs;
  const std::size_t spare_bits = ifma_bits * n - bits;
  const std::size_t shift = spare_bits + ifma_estimate_bits - ifma_bits;
  top_shift = in_every_lane(shift);
  next_shift = in_every_lane(ifma_bits - shift);
  const mpz_class scaled = (p << ifma_estimate_bits) >> bits;
  offset = in_every_lane(low_limb(19 * scaled / 4));
  reciprocal = in_every_lane(low_limb(power_of_two(ifma_bits + ifma_ratio_bits) / scaled));
  if (shape.wraps) {
    gap = in_every_lane(low_limb(-p));
    wrap = in_every_lane(gap.lane[0] << spare_bits);
    top_bits = in_every_lane(ifma_bits - spare_bits);
    top_mask = in_every_lane(ifma_mask >> spare_bits);
    bias = ifma_limbs_of(5 * p);
    for (std::size_t j = 0; j + 1 < n; ++j) {
      bias[j] = in_every_lane(bias[j].lane[0] + (Word{16} << ifma_bits));
      bias[j + 1] = in_every_lane(bias[j + 1].lane[0] - 16);
    }
    return;
  }
  terms = terms_of(p, shape).value_or(prime);
  minus_inverse = in_every_lane(negated_inverse(prime[0].lane[0]) & ifma_mask);
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < 8; ++i) multiples[j].lane[i] = (5 - i) * prime[j].lane[0];
  }
}

}  // namespace parcurve::detail
