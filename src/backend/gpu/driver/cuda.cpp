// NVIDIA's cards, through CUDA's driver.
#include "backend/gpu/driver/accelerator.hpp"
#include "backend/gpu/driver/loading.hpp"
#include "backend/gpu/driver/nvrtc.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::detail::gpu {
namespace {

using cuda::Handle;

std::string cuda_prelude(const KernelSource& source) {
  // Three groups leave each thread 168 registers. A wider field would spill too much at that.
  return "#define KERNEL extern \"C\" __global__ __launch_bounds__(" + std::to_string(largest_group) +
         (source.is_narrow ? ", 3" : ", 1") + R"()
#define INLINE static __device__ __forceinline__
#define APART static __device__ __noinline__
#define ASM asm
#define GLOBAL
#define LOCAL
#define GROUP_ARRAY __shared__
#define BARRIER __syncthreads()
#define MEMBER threadIdx.x
#define GROUP_NUMBER blockIdx.x
#define GROUP_SIZE LARGEST_GROUP
typedef unsigned long long u64;
typedef long long i64;
)";
}

struct CudaDriver : cuda::DriverCalls {
  std::string explained(int code) const {
    const char* name = nullptr;
    const char* text = nullptr;
    if (cuGetErrorName(code, &name) != cuda::success || cuGetErrorString(code, &text) != cuda::success)
      return "CUDA error " + std::to_string(code);
    return std::string(name) + ": " + text;
  }
  /// `action` completes "could not".
  void check(int code, std::string_view action) const {
    if (code == cuda::success) return;
    throw std::runtime_error("the gpu back end could not " + std::string(action) + " (" + explained(code) +
                             ')' + (code == cuda::out_of_memory ? "; fewer threads need less memory" : ""));
  }
};

/// Makes a context the calling thread's while it lives, and then restores the one that the program had.
class Current {
 public:
  Current(const CudaDriver& driver, Handle context) noexcept
      : code(driver.cuCtxPushCurrent_v2(context)), driver_(driver) {}
  Current(const Current&) = delete;
  Current& operator=(const Current&) = delete;
  ~Current() {
    Handle popped = nullptr;
    if (code == cuda::success) driver_.cuCtxPopCurrent_v2(&popped);
  }

  const int code;

 private:
  const CudaDriver& driver_;
};

/// A card's primary context, which it shares with the program's other users of CUDA.
struct CudaContext {
  /// Gives call(), a code, with the context current.
  int attempt(const auto& call) const noexcept {
    const Current current(driver, handle);
    return current.code != cuda::success ? current.code : call();
  }
  void perform(std::string_view action, const auto& call) const { driver.check(attempt(call), action); }

  const CudaDriver& driver;
  Handle handle;
};

struct CudaKernel final : Kernel {
  CudaKernel(const Accelerator& on, CudaContext in) : device(on), context(in) {}
  CudaKernel(const CudaKernel&) = delete;
  CudaKernel& operator=(const CudaKernel&) = delete;
  ~CudaKernel() override {
    if (module != nullptr && device.may_release())
      context.attempt([&] { return context.driver.cuModuleUnload(module); });
  }

  const Accelerator& device;
  CudaContext context;
  Handle module = nullptr;
  Handle function = nullptr;
};

class CudaQueue final : public Queue {
  static constexpr std::size_t limb_bytes = sizeof(std::uint32_t);

 public:
  explicit CudaQueue(CudaContext context) : context_(context), cu_(context.driver) {}
  CudaQueue(const CudaQueue&) = delete;
  CudaQueue& operator=(const CudaQueue&) = delete;
  ~CudaQueue() override {
    context_.attempt([&] {
      if (stage_ != nullptr) cu_.cuMemFreeHost(stage_);
      if (buffer_ != 0) cu_.cuMemFree_v2(buffer_);
      return stream_ != nullptr ? cu_.cuStreamDestroy_v2(stream_) : cuda::success;
    });
  }

  /// Apart from the constructor, so that a failure releases what came before it.
  void allocate(std::size_t limbs) {
    // Such a stream does not wait for the program's other work on the card.
    context_.perform("make a queue", [&] { return cu_.cuStreamCreate(&stream_, cuda::non_blocking_stream); });
    context_.perform("allocate memory", [&] { return cu_.cuMemAlloc_v2(&buffer_, limbs * limb_bytes); });
    context_.perform("pin memory", [&] { return cu_.cuMemAllocHost_v2(&stage_, limbs * limb_bytes); });
    limbs_ = limbs;
  }

  std::span<std::uint32_t> stage() const override { return {static_cast<std::uint32_t*>(stage_), limbs_}; }

  void launch(const Kernel& kernel, const Arguments& arguments, std::size_t limbs,
              std::size_t answer_limbs) override {
    auto numbers = arguments.in_order();
    std::array<void*, 1 + numbers.size()> parameters{&buffer_};
    for (std::size_t i = 0; i < numbers.size(); ++i) parameters[i + 1] = &numbers[i];
    const auto groups = static_cast<unsigned>(divide_up(arguments.count, largest_group));
    context_.perform("copy to the device",
                     [&] { return cu_.cuMemcpyHtoDAsync_v2(buffer_, stage_, limbs * limb_bytes, stream_); });
    context_.perform("start a kernel", [&] {
      return cu_.cuLaunchKernel(static_cast<const CudaKernel&>(kernel).function, groups, 1, 1, largest_group,
                                1, 1, 0, stream_, parameters.data(), nullptr);
    });
    context_.perform("copy from the device", [&] {
      return cu_.cuMemcpyDtoHAsync_v2(stage_, buffer_, answer_limbs * limb_bytes, stream_);
    });
  }
  void wipe_buffer(std::size_t limbs) override {
    context_.perform("wipe its memory", [&] { return cu_.cuMemsetD32Async(buffer_, 0, limbs, stream_); });
  }

  bool is_idle() noexcept override {
    outcome_ = context_.attempt([&] { return cu_.cuStreamQuery(stream_); });
    return outcome_ != cuda::not_ready;
  }
  void check() override { cu_.check(outcome_, "finish the work"); }

 private:
  CudaContext context_;
  const CudaDriver& cu_;
  Handle stream_ = nullptr;
  cuda::Address buffer_ = 0;
  void* stage_ = nullptr;
  std::size_t limbs_ = 0;
  int outcome_ = cuda::success;
};

struct CardFacts {
  CardFacts(const CudaDriver& cu, int number, int driver_version) {
    const auto ask = [&](int code) { cu.check(code, "describe a card"); };
    std::array<char, 256> name{};
    std::size_t memory = 0;
    int major = 0, minor = 0;
    ask(cu.cuDeviceGet(&id, number));
    ask(cu.cuDeviceGetName(name.data(), name.size() - 1, id));
    ask(cu.cuDeviceTotalMem_v2(&memory, id));
    ask(cu.cuDeviceGetAttribute(&multiprocessors, cuda::multiprocessor_count, id));
    ask(cu.cuDeviceGetAttribute(&major, cuda::capability_major, id));
    ask(cu.cuDeviceGetAttribute(&minor, cuda::capability_minor, id));
    const int driver_major = driver_version / 1000;
    description = {printable(name.data(), name.size()),
                   "CUDA " + std::to_string(driver_major) + '.' + std::to_string(driver_version % 1000 / 10),
                   true, memory};
    compiler = Nvrtc::find(driver_major, 10 * major + minor);
    if (!compiler)
      problem = "to use " + description.name + " through CUDA, the gpu back end needs " +
                Nvrtc::advice(driver_major, 10 * major + minor);
  }

  int id = 0;
  int multiprocessors = 0;
  Device description;
  std::optional<Nvrtc> compiler;
  /// Set if there is no compiler.
  std::string problem;
};

class CudaCard final : public Accelerator {
 public:
  CudaCard(const CudaDriver& driver, CardFacts facts)
      : Accelerator(facts.description, static_cast<std::size_t>(facts.multiprocessors), true),
        cu_(driver),
        facts_(std::move(facts)) {}

 private:
  const Nvrtc& compiler() const {
    if (!facts_.compiler) throw std::runtime_error(facts_.problem);
    return *facts_.compiler;
  }
  /// Opening it takes memory on the card, so listing the devices does not.
  CudaContext context() const {
    const std::lock_guard lock(opening_);
    if (context_ == nullptr) {
      Handle opened = nullptr;
      cu_.check(cu_.cuDevicePrimaryCtxRetain(&opened, facts_.id), "open the device");
      context_ = opened;
    }
    return {cu_, context_};
  }

  std::string compiler_identity(const KernelSource& source) const override {
    return description().platform + '\n' + compiler().identity() + '\n' + cuda_prelude(source);
  }
  Compiled compile(const KernelSource& source, bool /*wants_binary*/) const override {
    Nvrtc::Output output = compiler().compile(cuda_prelude(source) + source.text);
    if (output.image.empty()) fail_to_compile("NVRTC", output.log);
    auto kernel = load(source, output.image);
    return {std::move(kernel), std::move(output.image)};
  }
  std::unique_ptr<const Kernel> load(const KernelSource& source, ByteView binary) const override {
    auto kernel = std::make_unique<CudaKernel>(*this, context());
    kernel->context.perform("load a kernel",
                            [&] { return cu_.cuModuleLoadData(&kernel->module, binary.data()); });
    kernel->context.perform("find a kernel", [&] {
      return cu_.cuModuleGetFunction(&kernel->function, kernel->module, source.entry.c_str());
    });
    return kernel;
  }
  std::unique_ptr<Queue> make_queue(std::size_t limbs) const override {
    auto queue = std::make_unique<CudaQueue>(context());
    queue->allocate(limbs);
    return queue;
  }

  const CudaDriver cu_;
  CardFacts facts_;
  mutable std::mutex opening_;
  mutable Handle context_ = nullptr;
};

}  // namespace

Offer cuda_offer() {
  void* library = open_library("libcuda.so.1");
  // Some distributions under WSL2 do not tell their loader of this folder.
  if (library == nullptr) library = open_library("/usr/lib/wsl/lib/libcuda.so.1");
  CudaDriver calls{};
  if (!(library != nullptr PARCURVE_EACH_CUDA_CALL(PARCURVE_AND_FIND))) {
    return {.problem =
                "NVIDIA's driver (libcuda.so.1) was not found. For an NVIDIA card, install it. "
                "Start a container with --gpus all. Under WSL2, install it in Windows"};
  }
  Offer offer;
  int version = 0, count = 0;
  int code = calls.cuInit(0);
  if (code == cuda::success) code = calls.cuDriverGetVersion(&version);
  if (code == cuda::success) code = calls.cuDeviceGetCount(&count);
  if (code == cuda::no_device || (code == cuda::success && count == 0)) {
    offer.problem =
        "NVIDIA's driver finds no card. See what nvidia-smi lists, and whether CUDA_VISIBLE_DEVICES hides it";
  } else if (code != cuda::success) {
    offer.problem =
        "NVIDIA's driver does not start (" + calls.explained(code) + "). See whether nvidia-smi works";
  }
  for (int number = 0; code == cuda::success && number < count; ++number) {
    try {
      CardFacts facts(calls, number, version);
      if (!facts.compiler) offer.problem = facts.problem;
      offer.devices.push_back(new CudaCard(calls, std::move(facts)));
    } catch (const std::runtime_error& failure) {
      offer.problem = failure.what();
    }
  }
  return offer;
}

}  // namespace parcurve::detail::gpu
