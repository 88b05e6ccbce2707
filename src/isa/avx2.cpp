#include "parcurve/field/lanes/dispatch.hpp"

namespace parcurve::detail {
#define PARCURVE_INSTANTIATE(n) template LaneKernels avx2_kernels<n>(const LaneShape&);
PARCURVE_EACH_LIMB_COUNT(PARCURVE_INSTANTIATE)
}  // namespace parcurve::detail
