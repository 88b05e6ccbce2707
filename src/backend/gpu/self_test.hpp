#pragma once

#include "engine/engine.hpp"

namespace parcurve::detail::gpu {

/// Whether every kernel gives a trusted engine's answers on a few cases. The driver's compiler is unknown, so
/// this goes further than the test of a CPU's engine.
bool every_kernel_agrees(const Engine& engine, const Engine& trusted, const CurveParameters& curve);

}  // namespace parcurve::detail::gpu
