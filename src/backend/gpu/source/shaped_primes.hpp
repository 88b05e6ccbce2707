#pragma once

#include "backend/gpu/source/chain_writer.hpp"

/// Primes whose products are cheaper to reduce whole, with few multiplications or none.
namespace parcurve::detail::gpu {

/// Whether it is just below a power of two, as secp256k1's is, so that a product's high half wraps round to
/// its low half.
bool wraps_round(const mpz_class& p);
/// Whether it wraps round or, as P-256's is, is one less than a sum of a few high powers of 2^32.
bool has_shape(const mpz_class& p);

/// A product of two elements, over radix_of(p) and below p.
Limbs reduced_by_shape(ChainWriter& w, const mpz_class& p, const Limbs& product);

}  // namespace parcurve::detail::gpu
