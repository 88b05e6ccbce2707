// Any vendor's devices, through OpenCL.
#include <bit>

#include "backend/gpu/driver/loading.hpp"
#include "backend/gpu/driver/opencl_queue.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr const char* opencl_prelude = R"(#define KERNEL __kernel
#define INLINE static inline __attribute__((always_inline))
#define APART static __attribute__((noinline))
#define ASM __asm__
#define GLOBAL __global
#define LOCAL __local
#define GROUP_ARRAY __local
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define MEMBER ((u32)get_local_id(0))
#define GROUP_NUMBER ((u32)get_group_id(0))
#define GROUP_SIZE ((u32)get_local_size(0))
typedef ulong u64;
typedef long i64;
)";

/// A CPU runs a group's threads in turn, so a larger group would only make a small batch wait for spare ones.
constexpr std::size_t group_on_a_cpu = 8;

template <class Object>
std::string text_of(cl_int (*get)(Object, cl_uint, std::size_t, void*, std::size_t*), Object object,
                    cl_uint name) {
  std::array<char, 1024> text{};
  check_opencl(get(object, name, text.size() - 1, text.data(), nullptr), "describe a device");
  return printable(text.data(), text.size());
}

template <class Number>
Number number_of(const OpenCl& cl, cl_device_id device, cl_device_info name) {
  Number number = 0;
  check_opencl(cl.clGetDeviceInfo(device, name, sizeof number, &number, nullptr), "describe a device");
  return number;
}

/// Having none is an error to OpenCL, and an empty list here.
template <class Item, class Get>
std::vector<Item> list_from(const Get& get) {
  cl_uint count = 0;
  if (get(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Item> items(count);
  return get(count, items.data(), nullptr) == CL_SUCCESS ? items : std::vector<Item>();
}

bool is_usable(const OpenCl& cl, cl_device_id id) {
  const std::string version = text_of(cl.clGetDeviceInfo, id, CL_DEVICE_VERSION);
  return !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1") &&
         number_of<cl_bool>(cl, id, CL_DEVICE_AVAILABLE) == CL_TRUE;
}

class OpenClDevice final : public Accelerator {
 public:
  OpenClDevice(const OpenCl& cl, const std::string& platform, cl_device_id id)
      : Accelerator({text_of(cl.clGetDeviceInfo, id, CL_DEVICE_NAME), "OpenCL: " + platform,
                     (number_of<cl_device_type>(cl, id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
                     number_of<cl_ulong>(cl, id, CL_DEVICE_GLOBAL_MEM_SIZE)},
                    number_of<cl_uint>(cl, id, CL_DEVICE_MAX_COMPUTE_UNITS), platform.starts_with("NVIDIA")),
        cl_(cl),
        id_(id),
        versions_(text_of(cl.clGetDeviceInfo, id, CL_DEVICE_VERSION) + '\n' +
                  text_of(cl.clGetDeviceInfo, id, CL_DRIVER_VERSION)) {}

 private:
  cl_context context() const {
    const std::lock_guard lock(opening_);
    if (context_ == nullptr) {
      context_ = checked("open the device", [&](cl_int* code) {
        return cl_.clCreateContext(nullptr, 1, &id_, nullptr, nullptr, code);
      });
    }
    return context_;
  }

  std::string compiler_identity(const KernelSource& /*source*/) const override {
    return description().platform + '\n' + description().name + '\n' + versions_ + '\n' + opencl_prelude;
  }

  Compiled compile(const KernelSource& source, bool wants_binary) const override {
    auto kernel = built(source, [&](cl_int* code) {
      std::array texts{opencl_prelude, source.text.c_str()};
      return cl_.clCreateProgramWithSource(context(), texts.size(), texts.data(), nullptr, code);
    });
    Bytes binary = wants_binary ? binary_of(kernel->program) : Bytes();
    return {std::move(kernel), std::move(binary)};
  }
  std::unique_ptr<const Kernel> load(const KernelSource& source, ByteView binary) const override {
    return built(source, [&](cl_int* code) {
      const std::size_t size = binary.size();
      const unsigned char* bytes = binary.data();
      return cl_.clCreateProgramWithBinary(context(), 1, &id_, &size, &bytes, nullptr, code);
    });
  }
  std::unique_ptr<Queue> make_queue(std::size_t limbs) const override {
    auto queue = std::make_unique<OpenClQueue>(cl_);
    queue->allocate(context(), id_, limbs);
    return queue;
  }

  std::unique_ptr<OpenClKernel> built(const KernelSource& source,
                                      const std::function<cl_program(cl_int*)>& make_program) const {
    auto kernel = std::make_unique<OpenClKernel>(*this, cl_);
    kernel->program = checked("load a kernel", make_program);
    const cl_int outcome = cl_.clBuildProgram(kernel->program, 1, &id_, "-w", nullptr, nullptr);
    if (outcome == CL_BUILD_PROGRAM_FAILURE) fail_to_compile("OpenCL's driver", log_of(kernel->program));
    check_opencl(outcome, "compile a kernel");
    kernel->handle = checked("find a kernel", [&](cl_int* code) {
      return cl_.clCreateKernel(kernel->program, source.entry.c_str(), code);
    });
    std::size_t most = 0;
    check_opencl(cl_.clGetKernelWorkGroupInfo(kernel->handle, id_, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                              &most, nullptr),
                 "find a kernel");
    kernel->group_size = std::bit_floor(
        std::clamp<std::size_t>(most, 1, description().is_gpu ? largest_group : group_on_a_cpu));
    return kernel;
  }
  std::string log_of(cl_program program) const {
    std::size_t size = 0;
    cl_.clGetProgramBuildInfo(program, id_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::vector<char> log(size + 1);
    cl_.clGetProgramBuildInfo(program, id_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    return log.data();
  }
  /// Empty if the driver gives none.
  Bytes binary_of(cl_program program) const {
    std::size_t size = 0;
    if (cl_.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) != CL_SUCCESS ||
        size == 0)
      return {};
    Bytes binary(size);
    unsigned char* place = binary.data();
    return cl_.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr) == CL_SUCCESS
               ? binary
               : Bytes();
  }

  const OpenCl cl_;
  cl_device_id id_;
  std::string versions_;
  mutable std::mutex opening_;
  mutable cl_context context_ = nullptr;
};

}  // namespace

Offer opencl_offer() {
  void* const library = open_library("libOpenCL.so.1");
  OpenCl calls{};
  if (!(library != nullptr PARCURVE_EACH_OPENCL_CALL(PARCURVE_AND_FIND))) {
    return {.problem =
                "OpenCL (libOpenCL.so.1) was not found. For a GPU that is not NVIDIA's, install the package "
                "ocl-icd-libopencl1 and the vendor's OpenCL driver"};
  }
  Offer offer;
  for (cl_platform_id platform : list_from<cl_platform_id>(calls.clGetPlatformIDs)) {
    const auto get = [&](cl_uint room, cl_device_id* ids, cl_uint* count) {
      return calls.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, ids, count);
    };
    for (cl_device_id id : list_from<cl_device_id>(get)) {
      try {
        if (is_usable(calls, id))
          offer.devices.push_back(
              new OpenClDevice(calls, text_of(calls.clGetPlatformInfo, platform, CL_PLATFORM_NAME), id));
      } catch (const std::runtime_error&) {
        // A device that cannot describe itself must not hide the others.
      }
    }
  }
  if (std::ranges::none_of(offer.devices, [](const Accelerator* each) { return each->description().is_gpu; }))
    offer.problem =
        "no driver offers a GPU with OpenCL 1.2. For a GPU that is not NVIDIA's, install the vendor's OpenCL "
        "driver";
  return offer;
}

}  // namespace parcurve::detail::gpu
