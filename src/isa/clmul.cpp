#include "parcurve/field/binary/clmul.hpp"

namespace parcurve::detail {
template ClmulKernels clmul_kernels<>(const ClmulModulus&, std::size_t, Backend);
}
