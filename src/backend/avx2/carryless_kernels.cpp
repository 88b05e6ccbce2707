#include "parcurve/backend/dispatch.hpp"

namespace parcurve::detail {

ClmulKernels compiled_carryless_kernels(const ClmulModulus& m, std::size_t lanes, Backend backend) {
  return instantiate_carryless_kernels(m, lanes, backend);
}

}  // namespace parcurve::detail
