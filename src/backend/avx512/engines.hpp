#pragma once

#include "backend/avx512/kernel_table.hpp"
#include "engine/engine.hpp"

namespace parcurve::detail {

/// On the kernels of the CPU or of a model. Null if the prime is too large.
std::unique_ptr<const Engine> make_ifma_engine(const CurveParameters& curve, IfmaKernelsFor* kernels);

}  // namespace parcurve::detail
