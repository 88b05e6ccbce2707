#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parcurve/support/export.hpp"

namespace parcurve {

/// Something that Backend::gpu can run on.
struct Device {
  std::string name;
  /// The OpenCL driver.
  std::string platform;
  bool is_gpu;
  std::uint64_t memory_bytes;
};

/// The machine's working devices of OpenCL 1.2 or later, GPUs first. Options::device is an index into them.
/// Empty if there is no OpenCL, which the first call loads.
PARCURVE_API std::vector<Device> devices();

}  // namespace parcurve
