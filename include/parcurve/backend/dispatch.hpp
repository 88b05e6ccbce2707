#pragma once

#include "parcurve/backend/avx2/kernels.hpp"
#include "parcurve/backend/avx512/kernels.hpp"
#include "parcurve/backend/portable/kernels.hpp"

/// Picks a field's kernels by its modulus and its back end, which must be resolved.
namespace parcurve::detail {

template <std::size_t MaxWords>
WordKernels word_kernels(std::span<const Word> p, Backend backend) {
  return visit_backend(backend, [&](auto which) { return KernelsOf<which()>::template words<MaxWords>(p); });
}

template <std::size_t MaxLimbs>
LaneKernels instantiate_lane_kernels(const LaneShape& shape, Backend backend) {
  return visit_backend(backend,
                       [&](auto which) { return KernelsOf<which()>::template lanes<MaxLimbs>(shape); });
}

template <std::size_t MaxUnrolledWords = 9>
ClmulKernels instantiate_carryless_kernels(const ClmulModulus& m, std::size_t lanes, Backend backend) {
  return visit_backend(backend, [&](auto which) {
    return KernelsOf<which()>::template carryless<MaxUnrolledWords>(m, lanes);
  });
}

// These kernels take a minute to compile. The static library holds them all, and its users take them from it.
LaneKernels compiled_lane_kernels(const LaneShape& shape, Backend backend);
ClmulKernels compiled_carryless_kernels(const ClmulModulus& m, std::size_t lanes, Backend backend);

#ifdef PARCURVE_COMPILED_KERNELS
template <std::size_t MaxLimbs>
constexpr auto lane_kernels = compiled_lane_kernels;
template <std::size_t MaxWords>
constexpr auto carryless_kernels = compiled_carryless_kernels;
#else
template <std::size_t MaxLimbs>
constexpr auto lane_kernels = instantiate_lane_kernels<MaxLimbs>;
template <std::size_t MaxWords>
constexpr auto carryless_kernels = instantiate_carryless_kernels<std::clamp<std::size_t>(MaxWords, 3, 9)>;
#endif

}  // namespace parcurve::detail
