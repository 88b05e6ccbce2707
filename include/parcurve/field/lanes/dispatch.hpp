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

template <std::size_t Limbs>
LaneKernels portable_kernels() {
  return portable::kernels<LaneShape{Limbs}>();
}

#ifdef __x86_64__
template <std::size_t Limbs, std::size_t Candidate>
LaneKernels sparsest_avx2_kernels(const LaneShape& shape) {
  if constexpr (Candidate == sparse_shapes.size()) {
    return avx2::kernels<LaneShape{Limbs}>();
  } else {
    if constexpr (sparse_shapes[Candidate].limbs == Limbs) {
      if (sparse_shapes[Candidate].covers(shape)) return avx2::kernels<sparse_shapes[Candidate]>();
    }
    return sparsest_avx2_kernels<Limbs, Candidate + 1>(shape);
  }
}
#endif

template <std::size_t Limbs>
LaneKernels avx2_kernels([[maybe_unused]] const LaneShape& shape) {
#ifdef __x86_64__
  return sparsest_avx2_kernels<Limbs, 0>(shape);
#else
  return portable_kernels<Limbs>();
#endif
}

// clang-format off
#define PARCURVE_EACH_LIMB_COUNT(X) \
  X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17) X(18) X(19) X(20)
// clang-format on

// The compiled library holds every kernel, so its users need not build them again.
#ifdef PARCURVE_COMPILED_KERNELS
#define PARCURVE_DECLARE(n)                          \
  extern template LaneKernels portable_kernels<n>(); \
  extern template LaneKernels avx2_kernels<n>(const LaneShape&);
PARCURVE_EACH_LIMB_COUNT(PARCURVE_DECLARE)
#undef PARCURVE_DECLARE
#endif

/// The back end must be resolved.
template <std::size_t MaxLimbs>
LaneKernels lane_kernels(const LaneShape& shape, Backend backend) {
  if constexpr (MaxLimbs > 1) {
    if (shape.limbs < MaxLimbs) return lane_kernels<MaxLimbs - 1>(shape, backend);
  }
  return backend == Backend::portable ? portable_kernels<MaxLimbs>() : avx2_kernels<MaxLimbs>(shape);
}

}  // namespace parcurve::detail
