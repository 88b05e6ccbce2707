#pragma once

#include <cstddef>

/// As much of CUDA's driver and of NVRTC as the back end uses, so that building it needs neither. Handles are
/// pointers, and enumerations ints. scripts/gpu-counts compares all of this with NVIDIA's headers.
namespace parcurve::detail::gpu::cuda {

using Handle = void*;
using Address = unsigned long long;

inline constexpr int success = 0, out_of_memory = 2, no_device = 100, not_ready = 600;
inline constexpr int multiprocessor_count = 16, capability_major = 75, capability_minor = 76;
inline constexpr unsigned non_blocking_stream = 1;

// clang-format off
#define PARCURVE_EACH_CUDA_CALL(call)                                                       \
  call(cuInit, (unsigned flags))                                                            \
  call(cuDriverGetVersion, (int* version))                                                  \
  call(cuGetErrorName, (int error, const char** name))                                      \
  call(cuGetErrorString, (int error, const char** text))                                    \
  call(cuDeviceGetCount, (int* count))                                                      \
  call(cuDeviceGet, (int* device, int number))                                              \
  call(cuDeviceGetName, (char* name, int size, int device))                                 \
  call(cuDeviceGetAttribute, (int* value, int attribute, int device))                       \
  call(cuDeviceTotalMem_v2, (std::size_t* bytes, int device))                               \
  call(cuDevicePrimaryCtxRetain, (Handle* context, int device))                             \
  call(cuCtxPushCurrent_v2, (Handle context))                                               \
  call(cuCtxPopCurrent_v2, (Handle* context))                                               \
  call(cuModuleLoadData, (Handle* module, const void* image))                               \
  call(cuModuleGetFunction, (Handle* function, Handle module, const char* name))            \
  call(cuModuleUnload, (Handle module))                                                     \
  call(cuStreamCreate, (Handle* stream, unsigned flags))                                    \
  call(cuStreamQuery, (Handle stream))                                                      \
  call(cuStreamDestroy_v2, (Handle stream))                                                 \
  call(cuMemAlloc_v2, (Address* address, std::size_t bytes))                                \
  call(cuMemFree_v2, (Address address))                                                     \
  call(cuMemAllocHost_v2, (void** memory, std::size_t bytes))                               \
  call(cuMemFreeHost, (void* memory))                                                       \
  call(cuMemcpyHtoDAsync_v2, (Address to, const void* from, std::size_t bytes, Handle stream)) \
  call(cuMemcpyDtoHAsync_v2, (void* to, Address from, std::size_t bytes, Handle stream))    \
  call(cuMemsetD32Async, (Address to, unsigned value, std::size_t count, Handle stream))    \
  call(cuLaunchKernel, (Handle function, unsigned groups_x, unsigned groups_y, unsigned groups_z, \
                        unsigned threads_x, unsigned threads_y, unsigned threads_z, unsigned shared_bytes, \
                        Handle stream, void** parameters, void** extra))

#define PARCURVE_EACH_NVRTC_CALL(call)                                                      \
  call(nvrtcVersion, (int* major, int* minor))                                              \
  call(nvrtcGetNumSupportedArchs, (int* count))                                             \
  call(nvrtcGetSupportedArchs, (int* architectures))                                        \
  call(nvrtcCreateProgram, (Handle* program, const char* source, const char* name, int headers, \
                            const char* const* header_texts, const char* const* header_names)) \
  call(nvrtcCompileProgram, (Handle program, int count, const char* const* options))        \
  call(nvrtcGetProgramLogSize, (Handle program, std::size_t* size))                         \
  call(nvrtcGetProgramLog, (Handle program, char* log))                                     \
  call(nvrtcGetCUBINSize, (Handle program, std::size_t* size))                              \
  call(nvrtcGetCUBIN, (Handle program, char* binary))                                       \
  call(nvrtcGetPTXSize, (Handle program, std::size_t* size))                                \
  call(nvrtcGetPTX, (Handle program, char* text))                                           \
  call(nvrtcDestroyProgram, (Handle* program))
// clang-format on

#define PARCURVE_MEMBER(name, parameters) int(*name) parameters;  // NOLINT(bugprone-macro-parentheses)
struct DriverCalls {
  PARCURVE_EACH_CUDA_CALL(PARCURVE_MEMBER)
};
struct NvrtcCalls {
  PARCURVE_EACH_NVRTC_CALL(PARCURVE_MEMBER)
};
#undef PARCURVE_MEMBER

}  // namespace parcurve::detail::gpu::cuda
