#pragma once

#ifdef __x86_64__
#include "parcurve/backend/avx2/kernels.hpp"
#include "parcurve/backend/avx512/carryless.hpp"

/// Its kernels for GF(p) serve only the compiled library, and are in src/backend/avx512.
template <>
struct parcurve::detail::KernelsOf<parcurve::Backend::avx512> : KernelsOf<Backend::avx2> {
  template <std::size_t MaxUnrolledWords>
  static ClmulKernels carryless(const ClmulModulus& m, std::size_t lane_count) {
#ifndef PARCURVE_LOOPED_KERNELS
    if (lane_count == avx512::vpclmul::Vec::lanes && __builtin_cpu_supports("vpclmulqdq") &&
        m.has_unrolled_kernels(MaxUnrolledWords))
      return avx512::vpclmul::unrolled_kernels<MaxUnrolledWords>(m);
#endif
    return KernelsOf<Backend::avx2>::carryless<MaxUnrolledWords>(m, lane_count);
  }
};
#endif
