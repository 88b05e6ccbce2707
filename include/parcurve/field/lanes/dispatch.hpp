#pragma once

#include "parcurve/field/lanes/avx2.hpp"
#include "parcurve/field/lanes/portable.hpp"
#include "parcurve/support/backend.hpp"

/// Picks the kernels for a modulus: by its limb count, its shape and the back end.
namespace parcurve::detail {

#ifdef __x86_64__
template <std::size_t Limbs, std::size_t Candidate = 0>
LaneKernels unrolled_kernels(const LaneShape& shape) {
  if constexpr (Limbs > 1 && Candidate == 0) {
    if (shape.limbs < Limbs) return unrolled_kernels<Limbs - 1>(shape);
  }
  if constexpr (Candidate == special_shapes.size()) {
    return avx2::kernels<LaneShape{Limbs}>();
  } else {
    if constexpr (special_shapes[Candidate].limbs == Limbs) {
      if (special_shapes[Candidate] == shape) return avx2::kernels<special_shapes[Candidate]>();
    }
    return unrolled_kernels<Limbs, Candidate + 1>(shape);
  }
}
#endif

/// The back end must be resolved.
template <std::size_t MaxLimbs>
LaneKernels lane_kernels(const LaneShape& shape, [[maybe_unused]] Backend backend) {
#if defined(__x86_64__) && defined(PARCURVE_LOOPED_KERNELS)
  if (backend != Backend::portable) return avx2::looped_kernels(shape);
#elif defined(__x86_64__)
  if (backend != Backend::portable) return unrolled_kernels<MaxLimbs>(shape);
#endif
  return portable::looped_kernels(shape);
}

// The compiled library holds every kernel, so its users need not build them again.
#ifdef PARCURVE_COMPILED_KERNELS
extern template LaneKernels lane_kernels<max_limbs>(const LaneShape&, Backend);
#define PARCURVE_KERNEL_LIMBS(needed) ::parcurve::detail::max_limbs
#else
#define PARCURVE_KERNEL_LIMBS(needed) (needed)
#endif

}  // namespace parcurve::detail
