#pragma once

#include "backend/gpu/device.hpp"
#include "engine/engine.hpp"

namespace parcurve::detail::gpu {

/// For a curve that require_device_curve accepts. The device must outlive the engine.
std::unique_ptr<const Engine> make_engine_on(const Accelerator& device, const CurveParameters& curve);

}  // namespace parcurve::detail::gpu
