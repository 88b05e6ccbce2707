#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdexcept>
#include <string>

namespace parcurve::detail::gpu {

// clang-format off
#define PARCURVE_EACH_OPENCL_CALL(call)                                                                      \
  call(clGetPlatformIDs) call(clGetPlatformInfo) call(clGetDeviceIDs) call(clGetDeviceInfo)                  \
  call(clCreateContext) call(clCreateCommandQueue) call(clReleaseCommandQueue) call(clFlush)                 \
  call(clCreateProgramWithSource) call(clCreateProgramWithBinary) call(clBuildProgram)                       \
  call(clGetProgramBuildInfo) call(clGetProgramInfo) call(clReleaseProgram)                                  \
  call(clCreateKernel) call(clGetKernelWorkGroupInfo) call(clSetKernelArg) call(clReleaseKernel)             \
  call(clCreateBuffer) call(clReleaseMemObject) call(clEnqueueMapBuffer) call(clEnqueueUnmapMemObject)       \
  call(clEnqueueWriteBuffer) call(clEnqueueReadBuffer) call(clEnqueueFillBuffer) call(clEnqueueNDRangeKernel) \
  call(clGetEventInfo) call(clReleaseEvent)
// clang-format on

/// The calls of OpenCL 1.2 that the back end makes. Nothing links to them, so no other user needs OpenCL.
struct OpenCl {
#define PARCURVE_MEMBER(name) decltype(&::name) name;  // NOLINT(bugprone-macro-parentheses)
  PARCURVE_EACH_OPENCL_CALL(PARCURVE_MEMBER)
#undef PARCURVE_MEMBER
};

/// Throws std::runtime_error for a failure. `action` completes "could not".
inline void check_opencl(cl_int code, std::string_view action) {
  if (code == CL_SUCCESS) return;
  const bool exhausted = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
                         code == CL_INVALID_BUFFER_SIZE;
  throw std::runtime_error(
      "the gpu back end could not " + std::string(action) + " (OpenCL error " + std::to_string(code) + ")" +
      (exhausted ? ": it is out of memory; fewer threads need less"
       : code == CL_OUT_OF_RESOURCES
           ? ": a kernel crashed or was stopped, or the device lacks the resources for it"
           : ""));
}

/// Gives make(&code), after checking the code.
template <class Make>
auto checked(std::string_view action, const Make& make) {
  cl_int code = CL_SUCCESS;
  const auto made = make(&code);
  check_opencl(code, action);
  return made;
}

}  // namespace parcurve::detail::gpu
