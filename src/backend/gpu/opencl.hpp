#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <string_view>

namespace parcurve::detail::gpu {

// clang-format off
#define PARCURVE_EACH_OPENCL_CALL(call)                                                                      \
  call(clGetPlatformIDs) call(clGetPlatformInfo) call(clGetDeviceIDs) call(clGetDeviceInfo)                  \
  call(clCreateContext) call(clCreateCommandQueue) call(clReleaseCommandQueue) call(clFlush) call(clFinish)  \
  call(clCreateProgramWithSource) call(clBuildProgram) call(clGetProgramBuildInfo) call(clReleaseProgram)    \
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

/// Those of the system's library, which the first call loads. Null if there is none.
const OpenCl* system_opencl();

/// Throws std::runtime_error for a failure. `action` completes "could not".
void check(cl_int code, std::string_view action);

/// Gives make(&code), after checking the code.
template <class Make>
auto checked(std::string_view action, const Make& make) {
  cl_int code = CL_SUCCESS;
  const auto made = make(&code);
  check(code, action);
  return made;
}

}  // namespace parcurve::detail::gpu
