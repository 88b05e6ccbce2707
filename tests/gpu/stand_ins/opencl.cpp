// OpenCL for tests. It runs each command at once. Its own words in STAND_IN:
//
//   gpu, nvidia   It poses as that.
//   old           It has OpenCL 1.1.
//   driver=N      Its version.
//   group=N       A work group has at most so many threads.
#include <algorithm>
#include <cstring>

#include "backend/gpu/driver/opencl_calls.hpp"
#include "stand_in.hpp"

using stand_in::is;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): OpenCL chose these names.
struct _cl_mem {
  std::span<std::uint32_t> limbs;
};
struct _cl_program {
  /// It is its own binary.
  std::string source;
  bool is_binary = false;
};
struct _cl_event {
  cl_int status;
};
struct _cl_kernel {
  stand_in::HostKernel code;
  cl_mem buffer = nullptr;
  stand_in::Numbers numbers{};
};

namespace {

cl_int completed(cl_event* event) {
  *event = new _cl_event{CL_COMPLETE};
  return CL_SUCCESS;
}

/// For the objects that hold nothing.
template <class Handle>
Handle token(cl_int* code = nullptr) {
  if (code != nullptr) *code = CL_SUCCESS;
  static int nothing;
  return reinterpret_cast<Handle>(&nothing);
}

template <class Handle>
cl_int list_of_one(Handle* handles, cl_uint* count) {
  if (handles != nullptr) *handles = token<Handle>();
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int give_text(std::string_view text, void* out) {
  if (out != nullptr) text.copy(static_cast<char*>(out), text.size());
  return CL_SUCCESS;
}

template <class Number>
cl_int give(Number number, void* out) {
  *static_cast<Number*>(out) = number;
  return CL_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformIDs(cl_uint, cl_platform_id* ids, cl_uint* count) { return list_of_one(ids, count); }
cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id* ids, cl_uint* count) {
  return list_of_one(ids, count);
}
cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info, size_t, void* out, size_t*) {
  return give_text(is("nvidia") ? "NVIDIA CUDA" : "Host", out);
}
cl_int clGetDeviceInfo(cl_device_id, cl_device_info name, size_t, void* out, size_t*) {
  if (name == CL_DEVICE_NAME) return give_text("the host", out);
  if (name == CL_DEVICE_VERSION) return give_text(is("old") ? "OpenCL 1.1 " : "OpenCL 1.2 ", out);
  if (name == CL_DRIVER_VERSION) return give_text(std::to_string(stand_in::setting("driver", 1)), out);
  if (name == CL_DEVICE_AVAILABLE) return give<cl_bool>(CL_TRUE, out);
  if (name == CL_DEVICE_MAX_COMPUTE_UNITS) return give<cl_uint>(stand_in::setting("multiprocessors", 1), out);
  if (name == CL_DEVICE_GLOBAL_MEM_SIZE) return give<cl_ulong>(1 << 30, out);
  return give<cl_device_type>(is("gpu") || is("nvidia") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU, out);
}

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                           void (*)(const char*, const void*, size_t, void*), void*, cl_int* code) {
  return token<cl_context>(code);
}
cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties, cl_int* code) {
  return token<cl_command_queue>(code);
}
cl_int clReleaseCommandQueue(cl_command_queue) { return CL_SUCCESS; }
cl_int clFlush(cl_command_queue) { return CL_SUCCESS; }

cl_program clCreateProgramWithSource(cl_context, cl_uint count, const char** texts, const size_t*,
                                     cl_int* code) {
  auto* const program = new _cl_program;
  for (cl_uint i = 0; i < count; ++i) program->source += texts[i];
  *code = CL_SUCCESS;
  return program;
}
cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id*, const size_t* sizes,
                                     const unsigned char** binaries, cl_int*, cl_int* code) {
  *code = is("foreign") ? CL_INVALID_BINARY : CL_SUCCESS;
  return *code == CL_SUCCESS ? new _cl_program{{binaries[0], binaries[0] + sizes[0]}, true} : nullptr;
}
cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char*,
                      void (*)(cl_program, void*), void*) {
  if (program->is_binary) return CL_SUCCESS;
  stand_in::note("compile " + stand_in::kernel_name(program->source) + " opencl");
  return is("refuse") ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}
cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info, size_t, void* out,
                             size_t* size) {
  if (size != nullptr) *size = stand_in::compiler_words().size();
  return give_text(stand_in::compiler_words(), out);
}
cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t, void* out, size_t*) {
  return name == CL_PROGRAM_BINARY_SIZES ? give(program->source.size(), out)
                                         : give_text(program->source, *static_cast<char**>(out));
}
cl_int clReleaseProgram(cl_program program) {
  delete program;
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  const stand_in::HostKernel kernel(program->source, name);
  *code = kernel.is_found() ? CL_SUCCESS : CL_INVALID_KERNEL_NAME;
  return kernel.is_found() ? new _cl_kernel{kernel} : nullptr;
}
cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, cl_kernel_work_group_info, size_t, void* out,
                                size_t*) {
  return give<size_t>(stand_in::setting("group", 256), out);
}
cl_int clSetKernelArg(cl_kernel kernel, cl_uint place, size_t size, const void* value) {
  stand_in::require(size == (place == 0 ? sizeof(cl_mem) : sizeof(cl_uint)),
                    "an argument has its parameter's size");
  std::memcpy(place == 0 ? static_cast<void*>(&kernel->buffer) : &kernel->numbers.at(place - 1), value, size);
  return CL_SUCCESS;
}
cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel kernel, cl_uint, const size_t*,
                              const size_t* threads, const size_t* group, cl_uint, const cl_event*,
                              cl_event* event) {
  stand_in::require(*group <= static_cast<size_t>(stand_in::setting("group", 256)) && *threads % *group == 0,
                    "the groups fit, and are whole");
  const bool is_real = stand_in::is_real_work(kernel->numbers);
  if (is_real && is("lost")) return CL_OUT_OF_RESOURCES;
  // Only the event tells of this failure.
  *event = new _cl_event{is_real && is("aborted") ? CL_OUT_OF_RESOURCES : CL_COMPLETE};
  kernel->code.run(kernel->buffer->limbs, kernel->numbers, *threads / *group, *group);
  return CL_SUCCESS;
}
cl_int clGetEventInfo(cl_event event, cl_event_info, size_t, void* out, size_t*) {
  return give(event->status, out);
}
cl_int clReleaseEvent(cl_event event) {
  delete event;
  return CL_SUCCESS;
}
cl_int clReleaseKernel(cl_kernel kernel) {
  delete kernel;
  return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t size, void*, cl_int* code) {
  const auto limbs = stand_in::allocate(size);
  *code = limbs.empty() ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
  return limbs.empty() ? nullptr : new _cl_mem{limbs};
}
cl_int clReleaseMemObject(cl_mem buffer) {
  stand_in::release(buffer->limbs);
  delete buffer;
  return CL_SUCCESS;
}
void* clEnqueueMapBuffer(cl_command_queue, cl_mem buffer, cl_bool, cl_map_flags, size_t, size_t, cl_uint,
                         const cl_event*, cl_event*, cl_int* code) {
  *code = CL_SUCCESS;
  return buffer->limbs.data();
}
cl_int clEnqueueUnmapMemObject(cl_command_queue, cl_mem, void*, cl_uint, const cl_event*, cl_event*) {
  return CL_SUCCESS;
}
cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t, size_t size, const void* from,
                            cl_uint, const cl_event*, cl_event* event) {
  std::memcpy(buffer->limbs.data(), from, size);
  return completed(event);
}
cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t, size_t size, void* to, cl_uint,
                           const cl_event*, cl_event* event) {
  std::memcpy(to, buffer->limbs.data(), size);
  if (is("wrong")) *static_cast<char*>(to) ^= 1;
  return completed(event);
}
cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem buffer, const void* pattern, size_t pattern_size, size_t,
                           size_t size, cl_uint, const cl_event*, cl_event* event) {
  std::fill_n(buffer->limbs.begin(), size / pattern_size, *static_cast<const std::uint32_t*>(pattern));
  return completed(event);
}
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
