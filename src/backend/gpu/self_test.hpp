#pragma once

#include "backend/gpu/source/source.hpp"
#include "engine/engine.hpp"

namespace parcurve::detail::gpu {

/// Whether the engine gives a trusted engine's answers on a few cases, which need that kernel and no other.
/// The driver's compiler is unknown, so this goes further than the test of a CPU's engine.
bool kernel_agrees(const Recipe& recipe, const Engine& engine, const Engine& trusted,
                   const CurveParameters& curve);

}  // namespace parcurve::detail::gpu
