#pragma once

#include "backend/avx512/kernel_table.hpp"

namespace parcurve::test {

/// The IFMA kernels on a plain C++ model of their instructions, which any machine and Valgrind can run.
detail::IfmaKernels model_ifma_kernels(const detail::IfmaShape& shape);

}  // namespace parcurve::test
