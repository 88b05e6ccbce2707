// An OpenCL library for tests, found through LD_LIBRARY_PATH. The host's compiler builds the kernels and the
// calling thread runs them, so Valgrind can follow a secret through them. At exit, memory that was not wiped
// makes the process fail. Words in the variable HOST_OPENCL change it:
//
//   gpu, nvidia   It poses as that. Kernels for the second cannot run.
//   refuse        It compiles nothing.
//   small         It has 1 MiB of memory.
//   wrong         Each copy from it has a wrong bit.
//   bad-NAME      The kernel of that name gives a wrong bit.
//   old           It has OpenCL 1.1.
//   lost          After the self-test, kernels do not start.
//   aborted       They start and fail, which only their events tell.
//   skipped       They do nothing, and nothing tells.
//
// If HOST_OPENCL_SOURCE names a file, that receives the kernels' source.
#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <list>
#include <mutex>
#include <vector>

#include "backend/gpu/opencl.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): OpenCL chose these names.
struct _cl_mem {
  std::vector<char> bytes;
};
struct _cl_program {
  std::string source;
  void* library = nullptr;
};
struct _cl_event {
  cl_int status;
};
struct _cl_kernel {
  bool is_bad;
  void* function;
  void (*set_thread)(unsigned);
  std::array<std::uintptr_t, 8> arguments{};
};

namespace {

constexpr const char* prelude = R"(typedef unsigned long ulong;
#define __kernel extern "C"
#define __global
static thread_local unsigned thread;
#define get_global_id(dimension) thread
extern "C" void set_thread(unsigned number) { thread = number; }
)";

bool is(const char* word) {
  const char* words = std::getenv("HOST_OPENCL");
  return words != nullptr && std::strstr(words, word) != nullptr;
}

/// Released buffers stay too, for the check at exit.
struct Memory {
  ~Memory() {
    for (const _cl_mem& buffer : buffers) {
      if (std::ranges::all_of(buffer.bytes, [](char byte) { return byte == 0; })) continue;
      std::cerr << "a buffer was not wiped\n";
      _exit(3);
    }
  }
  std::mutex guard;
  std::list<_cl_mem> buffers;
  std::size_t bytes = 0;
} memory;

/// The self-test takes fewer.
constexpr int sound_launches = 50;
std::atomic<int> launches;

/// For the objects that hold nothing.
template <class Handle>
Handle token(cl_int* code = nullptr) {
  if (code != nullptr) *code = CL_SUCCESS;
  return reinterpret_cast<Handle>(&memory);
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
  if (name == CL_DEVICE_AVAILABLE) return give<cl_bool>(CL_TRUE, out);
  if (name == CL_DEVICE_MAX_COMPUTE_UNITS) return give<cl_uint>(1, out);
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
cl_int clFinish(cl_command_queue) { return CL_SUCCESS; }

cl_program clCreateProgramWithSource(cl_context, cl_uint count, const char** texts, const size_t*,
                                     cl_int* code) {
  auto* const program = new _cl_program;
  for (cl_uint i = 0; i < count; ++i) program->source += texts[i];
  if (const char* file = std::getenv("HOST_OPENCL_SOURCE")) std::ofstream(file) << program->source;
  *code = CL_SUCCESS;
  return program;
}
cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char*,
                      void (*)(cl_program, void*), void*) {
  if (is("refuse")) return CL_BUILD_PROGRAM_FAILURE;
  // Many tests ask for the same kernels, so each source is compiled once in a build.
  const std::string source = prelude + program->source;
  const std::string library = PARCURVE_KERNEL_CACHE "/" +
                              std::to_string(std::hash<std::string>()(PARCURVE_HOST_COMPILER + source)) +
                              ".so";
  std::string folder = PARCURVE_KERNEL_CACHE "/draft-XXXXXX";
  if (!std::filesystem::exists(library) && mkdtemp(folder.data()) != nullptr) {
    std::ofstream(folder + "/kernels.cpp") << source;
    const std::string command =
        "cd '" + folder + "' && " PARCURVE_HOST_COMPILER " -w -fPIC -shared kernels.cpp -o kernels.so";
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (std::system(command.c_str()) == 0) std::filesystem::rename(folder + "/kernels.so", library);
    std::filesystem::remove_all(folder);
  }
  program->library = dlopen(library.c_str(), RTLD_NOW);
  return program->library != nullptr ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}
cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info, size_t, void* out,
                             size_t* size) {
  constexpr std::string_view log = "the compiler's words";
  if (size != nullptr) *size = log.size();
  return give_text(log, out);
}
cl_int clReleaseProgram(cl_program program) {
  delete program;
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  *code = CL_SUCCESS;
  return new _cl_kernel{is((std::string("bad-") + name).c_str()), dlsym(program->library, name),
                        reinterpret_cast<void (*)(unsigned)>(dlsym(program->library, "set_thread"))};
}
cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, cl_kernel_work_group_info, size_t, void* out,
                                size_t*) {
  return give<size_t>(256, out);
}
cl_int clSetKernelArg(cl_kernel kernel, cl_uint place, size_t size, const void* value) {
  kernel->arguments.at(place) =
      size == sizeof(cl_uint)
          ? *static_cast<const cl_uint*>(value)
          : reinterpret_cast<std::uintptr_t>((*static_cast<const cl_mem*>(value))->bytes.data());
  return CL_SUCCESS;
}
cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel kernel, cl_uint, const size_t*,
                              const size_t* threads, const size_t*, cl_uint, const cl_event*,
                              cl_event* event) {
  const bool late = ++launches > sound_launches;
  if (late && is("lost")) return CL_OUT_OF_RESOURCES;
  *event = new _cl_event{late && is("aborted") ? CL_OUT_OF_RESOURCES : CL_COMPLETE};
  if (late && (is("aborted") || is("skipped"))) return CL_SUCCESS;
  // On Linux each integer or pointer argument takes a word, and spare ones do no harm.
  const auto call = [&](auto... words) {
    reinterpret_cast<void (*)(decltype(words)...)>(kernel->function)(words...);
  };
  for (unsigned thread = 0; thread < *threads; ++thread) {
    kernel->set_thread(thread);
    std::apply(call, kernel->arguments);
  }
  if (kernel->is_bad)
    *reinterpret_cast<char*>(kernel->arguments[0]) ^= 2;  // NOLINT(performance-no-int-to-ptr)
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
  const std::lock_guard lock(memory.guard);
  memory.bytes += size;
  *code = is("small") && memory.bytes > 1 << 20 ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
  return *code == CL_SUCCESS ? &memory.buffers.emplace_back(_cl_mem{std::vector<char>(size)}) : nullptr;
}
cl_int clReleaseMemObject(cl_mem) { return CL_SUCCESS; }
void* clEnqueueMapBuffer(cl_command_queue, cl_mem buffer, cl_bool, cl_map_flags, size_t offset, size_t,
                         cl_uint, const cl_event*, cl_event*, cl_int* code) {
  *code = CL_SUCCESS;
  return &buffer->bytes[offset];
}
cl_int clEnqueueUnmapMemObject(cl_command_queue, cl_mem, void*, cl_uint, const cl_event*, cl_event*) {
  return CL_SUCCESS;
}
cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                            const void* from, cl_uint, const cl_event*, cl_event*) {
  std::memcpy(&buffer->bytes[offset], from, size);
  return CL_SUCCESS;
}
cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void* to,
                           cl_uint, const cl_event*, cl_event*) {
  std::memcpy(to, &buffer->bytes[offset], size);
  if (is("wrong")) *static_cast<char*>(to) ^= 1;
  return CL_SUCCESS;
}
cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint, const cl_event*, cl_event*) {
  for (size_t at = offset; at < offset + size; at += pattern_size)
    std::memcpy(&buffer->bytes[at], pattern, pattern_size);
  return CL_SUCCESS;
}
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
