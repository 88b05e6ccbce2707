#pragma once

#include <optional>

#include "backend/gpu/driver/accelerator.hpp"

namespace parcurve::detail::gpu {

/// An index into devices(). Throws std::invalid_argument if there is no such device.
std::size_t device_number(std::optional<std::size_t> asked);
const Accelerator& accelerator(std::size_t number);

}  // namespace parcurve::detail::gpu
