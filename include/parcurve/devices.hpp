#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parcurve/support/export.hpp"

namespace parcurve {

/// Something that Backend::gpu can run on.
struct Device {
  std::string name;
  /// The driver: "CUDA" and its version, or "OpenCL: " and the name of the vendor's.
  std::string platform;
  bool is_gpu;
  std::uint64_t memory_bytes;
};

/// The machine's NVIDIA cards, through CUDA, and its other working devices of OpenCL 1.2 or later. GPUs come
/// first. Options::device is an index into them. The first call loads the drivers.
PARCURVE_API std::vector<Device> devices();

/// If there is no GPU, or an NVIDIA card cannot be used through CUDA: each thing that is missing, and how to
/// get it.
PARCURVE_API std::vector<std::string> device_problems();

}  // namespace parcurve
