#pragma once

#ifdef __x86_64__
#include "parcurve/backend/avx2/carryless.hpp"
#include "parcurve/backend/avx2/limbs29.hpp"
#include "parcurve/backend/avx2/wide_products.hpp"
#include "parcurve/backend/portable/kernels.hpp"

template <>
struct parcurve::detail::KernelsOf<parcurve::Backend::avx2> {
  static constexpr Backend owner = Backend::avx2;

  template <std::size_t MaxWords>
  static WordKernels words(std::span<const Word> p) {
    WordKernels kernels = KernelsOf<Backend::portable>::words<MaxWords>(p);
    avx2::choose_products<std::min(MaxWords, max_unrolled_words)>(p, kernels);
    return kernels;
  }

  template <std::size_t MaxLimbs>
  static LaneKernels lanes(const LaneShape& shape) {
#ifdef PARCURVE_LOOPED_KERNELS
    return avx2::limbs29::looped_kernels(shape);
#else
    return avx2::limbs29::unrolled_kernels<MaxLimbs>(shape);
#endif
  }

  template <std::size_t MaxUnrolledWords>
  static ClmulKernels carryless([[maybe_unused]] const ClmulModulus& m,
                                [[maybe_unused]] std::size_t lane_count) {
#ifndef PARCURVE_LOOPED_KERNELS
    const bool wide = lane_count % avx2::vpclmul::Vec::lanes == 0 && __builtin_cpu_supports("vpclmulqdq");
    if (m.has_unrolled_kernels(MaxUnrolledWords)) {
      return wide ? avx2::vpclmul::unrolled_kernels<MaxUnrolledWords>(m)
                  : avx2::pclmul::unrolled_kernels<MaxUnrolledWords>(m);
    }
#endif
    return avx2::looped_pclmul::kernels<0, 0>();
  }
};
#endif
