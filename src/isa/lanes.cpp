#include "parcurve/field/lanes/dispatch.hpp"

namespace parcurve::detail {
template LaneKernels lane_kernels<max_limbs>(const LaneShape&, Backend);
}
