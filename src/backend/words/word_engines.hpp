#pragma once

#include "engine/engine.hpp"

/// Engines for one request at a time, on the kernels of any back end, which must be resolved.
namespace parcurve::detail {

/// Measured: from here on, a shared inversion costs less than projective coordinates do.
constexpr std::size_t words_affine_from(Backend backend) { return backend == Backend::portable ? 64 : 128; }

std::unique_ptr<const Engine> make_prime_word_engine(const CurveParameters& curve, Backend backend);
/// The same for primes of more than 576 bits.
std::unique_ptr<const Engine> make_wide_prime_word_engine(const CurveParameters& curve, Backend backend);
std::unique_ptr<const Engine> make_binary_word_engine(const CurveParameters& curve, Backend backend);

}  // namespace parcurve::detail
