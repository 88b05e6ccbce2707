#include "parcurve/backend/dispatch.hpp"

namespace parcurve::detail {

LaneKernels compiled_lane_kernels(const LaneShape& shape, Backend backend) {
  return instantiate_lane_kernels<max_limbs>(shape, backend);
}

}  // namespace parcurve::detail
