// Stands in for opencl.cpp in a build that found no OpenCL headers.
#include "backend/gpu/driver/accelerator.hpp"

parcurve::detail::gpu::Offer parcurve::detail::gpu::opencl_offer() {
  return {.problem =
              "this build leaves out OpenCL. For a GPU that is not NVIDIA's, install the package "
              "opencl-c-headers and build again"};
}
