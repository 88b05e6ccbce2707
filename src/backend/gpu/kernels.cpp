#include "backend/gpu/kernels.hpp"

#include <atomic>
#include <cstdlib>

#include "engine/encoding/codec.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr const char* prelude = R"(typedef ulong u64;
#define INLINE static inline __attribute__((always_inline))
#define APART static __attribute__((noinline))
#define KERNEL __kernel
#define GLOBAL __global
#define REQUEST ((u32)get_global_id(0))
)";

/// Small groups spread a small batch over more of the device.
constexpr std::size_t threads_in_group = 64;

/// A static Curve may outlast the driver's own statics, and must not call it then.
std::atomic<bool> exiting = false;

std::string build_log(const OpenCl& cl, cl_program program, cl_device_id device) {
  std::size_t size = 0;
  cl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  cl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return printable(log.data(), 600);
}

}  // namespace

Kernels::Kernels(const Accelerator& device, const CurveParameters& curve) : device_(device) {
  try {
    compile(curve);
  } catch (...) {
    release();
    throw;
  }
}

void Kernels::compile(const CurveParameters& curve) {
  const OpenCl& cl = device_.cl();
  const std::string source = kernel_source(curve, device_.dialect_for(curve));
  std::array texts{prelude, source.c_str()};
  program_ = checked("load its kernels", [&](cl_int* code) {
    return cl.clCreateProgramWithSource(device_.context(), texts.size(), texts.data(), nullptr, code);
  });
  cl_device_id id = device_.id();
  const cl_int built = cl.clBuildProgram(program_, 1, &id, "-w", nullptr, nullptr);
  if (built == CL_BUILD_PROGRAM_FAILURE) {
    throw std::runtime_error("the driver of " + device_.description().name +
                             " could not compile the gpu back end's kernels: " + build_log(cl, program_, id));
  }
  check(built, "compile its kernels");
  [[maybe_unused]] static const int registered = std::atexit([] { exiting = true; });
  for (const char* name : {"multiply", "validate", "add", "column"}) {
    Kernel& kernel = kernels_[name];
    kernel.handle =
        checked("find a kernel", [&](cl_int* code) { return cl.clCreateKernel(program_, name, code); });
    check(cl.clGetKernelWorkGroupInfo(kernel.handle, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof kernel.group_size,
                                      &kernel.group_size, nullptr),
          "find a kernel");
    kernel.group_size = std::min(kernel.group_size, threads_in_group);
    if (is_x_only(curve)) break;
  }
}

void Kernels::release() noexcept {
  if (exiting || device_.is_inherited()) return;
  for (const auto& [name, kernel] : kernels_) {
    if (kernel.handle != nullptr) device_.cl().clReleaseKernel(kernel.handle);
  }
  if (program_ != nullptr) device_.cl().clReleaseProgram(program_);
}

void Kernels::launch(std::string_view name, const Buffer& buffer, std::size_t count,
                     const std::vector<Argument>& others) const {
  const OpenCl& cl = device_.cl();
  const Kernel& kernel = kernels_.at(name);
  const std::lock_guard lock(launching_);
  cl_uint place = 0;
  const auto set = [&](const Argument& a) {
    check(a.memory != nullptr ? cl.clSetKernelArg(kernel.handle, place++, sizeof(cl_mem), &a.memory)
                              : cl.clSetKernelArg(kernel.handle, place++, sizeof a.number, &a.number),
          "start a kernel");
  };
  set(buffer);
  set(count);
  std::ranges::for_each(others, set);
  const std::size_t threads = kernel.group_size * divide_up(count, kernel.group_size);
  check(cl.clEnqueueNDRangeKernel(buffer.queue().handle(), kernel.handle, 1, nullptr, &threads,
                                  &kernel.group_size, 0, nullptr, buffer.queue().event()),
        "start a kernel");
}

}  // namespace parcurve::detail::gpu
