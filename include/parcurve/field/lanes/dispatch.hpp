#pragma once

#include "parcurve/field/lanes/avx2.hpp"
#include "parcurve/field/lanes/portable.hpp"
#include "parcurve/support/backend.hpp"

/// Picks the kernels for a modulus: by its limb count, its zero limbs and the back end.
namespace parcurve::detail {

/// Shapes that get kernels of their own. Any prime with the same zero limbs uses them.
inline constexpr std::array sparse_shapes{
    LaneShape{7, 0x22, 0x45},         // 2^192 - 2^64 - 1
    LaneShape{8, 0x44, 0x89},         // 2^224 - 2^96 + 1
    LaneShape{9, 0x181, 0x101},       // 2^k - c, for c of one limb
    LaneShape{9, 0x183, 0x103},       // 2^k - c, for c of two limbs
    LaneShape{9, 0xe4, 0x1c9},        // 2^256 - 2^224 + 2^192 + 2^96 - 1
    LaneShape{9, 0xc6, 0x18d},        // 2^256 - 2^224 - 2^96 + 2^64 - 1
    LaneShape{14, 0x100d, 0x201b},    // 2^384 - 2^128 - 2^96 + 2^32 - 1
    LaneShape{16, 0x4040, 0x8081},    // 2^448 - 2^224 - 1
    LaneShape{18, 0x30000, 0x20001},  // 2^521 - 1
};

#ifdef __x86_64__
/// The first sparse shape that covers the modulus, or else the dense one with its limb count.
template <std::size_t Limbs, std::size_t Candidate = 0>
LaneKernels unrolled_kernels(const LaneShape& shape) {
  if constexpr (Limbs > 1 && Candidate == 0) {
    if (shape.limbs < Limbs) return unrolled_kernels<Limbs - 1>(shape);
  }
  if constexpr (Candidate == sparse_shapes.size()) {
    return avx2::kernels<LaneShape{Limbs}>();
  } else {
    if constexpr (sparse_shapes[Candidate].limbs == Limbs) {
      if (sparse_shapes[Candidate].covers(shape)) return avx2::kernels<sparse_shapes[Candidate]>();
    }
    return unrolled_kernels<Limbs, Candidate + 1>(shape);
  }
}
#endif

/// The back end must be resolved.
template <std::size_t MaxLimbs>
LaneKernels lane_kernels([[maybe_unused]] const LaneShape& shape, [[maybe_unused]] Backend backend) {
#if defined(__x86_64__) && defined(PARCURVE_LOOPED_KERNELS)
  if (backend != Backend::portable) return avx2::kernels<LaneShape{0}>();
#elif defined(__x86_64__)
  if (backend != Backend::portable) return unrolled_kernels<MaxLimbs>(shape);
#endif
  return portable::kernels<LaneShape{0}>();
}

// The compiled library holds every kernel, so its users need not build them again.
#ifdef PARCURVE_COMPILED_KERNELS
extern template LaneKernels lane_kernels<max_limbs>(const LaneShape&, Backend);
#define PARCURVE_KERNEL_LIMBS(needed) ::parcurve::detail::max_limbs
#else
#define PARCURVE_KERNEL_LIMBS(needed) (needed)
#endif

}  // namespace parcurve::detail
