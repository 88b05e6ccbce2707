// CUDA's driver for tests, held to NVIDIA's "CUDA Driver API". It has no call that waits. A stream's commands
// run only at its second query, so a launcher that does not wait for them reads rubbish. Its own words in
// STAND_IN:
//
//   cards=N, driver=N, capability=N   Unless these say otherwise, it is CUDA 12040 with one card of
//   capability 90. init=N                            cuInit gives that error.
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "backend/gpu/driver/cuda_calls.hpp"
#include "stand_in.hpp"

using parcurve::detail::gpu::cuda::Address;
using parcurve::detail::gpu::cuda::Handle;
using stand_in::is;
using stand_in::require;
using stand_in::setting;

namespace {

// NVIDIA's numbers, which are not taken from the launcher so that they test it.
enum Code {
  ok = 0,
  invalid_value = 1,
  no_memory = 2,
  invalid_image = 200,
  no_binary_for_gpu = 209,
  not_found = 500,
  not_ready = 600,
  illegal_address = 700,
  launch_out_of_resources = 701
};
enum Attribute { multiprocessor_count = 16, capability_major = 75, capability_minor = 76 };

using Clock = std::chrono::steady_clock;
using Limbs = std::span<std::uint32_t>;

struct Stream {
  std::vector<std::function<void()>> commands;
  /// The allocations that they use.
  std::set<const void*> in_use;
  bool was_queried = false;
  Clock::time_point ready_at;
};
struct Module {
  std::string source;
  std::unique_ptr<stand_in::HostKernel> kernel{};
};
struct Context {
  std::map<Handle, std::unique_ptr<Stream>> streams;
  std::map<Handle, std::unique_ptr<Module>> modules;
  std::map<const void*, Limbs> on_device, pinned;
  /// After a kernel has failed, so does every call.
  int failure = ok;
};

std::recursive_mutex guard;
pid_t initialised_in = 0;
std::map<int, Context> contexts;
/// Trivial, since the main thread's is still used while statics are destroyed.
thread_local std::array<Context*, 4> pushed;
thread_local std::size_t depth = 0;

struct Totals {
  ~Totals() {
    require(pushes == 0, "each context that is pushed is popped");
    stand_in::note("queries " + std::to_string(queries));
  }
  long pushes = 0, queries = 0;
} totals;

std::unique_lock<std::recursive_mutex> enter() {
  require(initialised_in == getpid(), "cuInit comes first, and in the same process");
  return std::unique_lock(guard);
}
Context& current() {
  require(depth != 0, "the thread has a current context");
  return *pushed[depth - 1];
}
template <class Map>
auto& owned(Map& objects, typename Map::key_type key) {
  require(objects.contains(key), "a handle is alive, and belongs to the current context");
  return objects.at(key);
}
void require_card(int device) {
  require(device >= 100 && device < 100 + setting("cards", 1), "a device comes from cuDeviceGet");
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
const void* pointer_to(Address address) { return reinterpret_cast<const void*>(address); }

/// The start of an allocation, which the stream now uses.
Limbs used(std::map<const void*, Limbs>& allocations, const void* start, std::size_t bytes, Handle stream) {
  const Limbs limbs = owned(allocations, start);
  require(bytes <= limbs.size_bytes(), "a command stays inside its allocation");
  owned(current().streams, stream)->in_use.insert(start);
  return limbs;
}
int enqueue(Handle stream, std::function<void()> command) {
  if (current().failure == ok) owned(current().streams, stream)->commands.push_back(std::move(command));
  return current().failure;
}
int allocate_in(std::map<const void*, Limbs>& allocations, std::size_t bytes, void*& start) {
  require(bytes != 0, "an allocation is not empty");
  const Limbs limbs = stand_in::allocate(bytes);
  if (limbs.empty()) return no_memory;
  start = limbs.data();
  allocations[start] = limbs;
  return ok;
}
int free_in(std::map<const void*, Limbs>& allocations, const void* start) {
  for (const auto& [handle, stream] : current().streams)
    require(current().failure != ok || !stream->in_use.contains(start),
            "memory is not freed while a stream uses it");
  stand_in::release(owned(allocations, start));
  allocations.erase(start);
  return ok;
}

}  // namespace

extern "C" {
#define PARCURVE_DECLARE_CALL(name, parameters) int name parameters;
PARCURVE_EACH_CUDA_CALL(PARCURVE_DECLARE_CALL)
}

int cuInit(unsigned flags) {
  require(flags == 0, "cuInit's flags are zero");
  if (setting("init", ok) == ok) initialised_in = getpid();
  return setting("init", ok);
}
int cuDriverGetVersion(int* version) {
  *version = setting("driver", 12040);
  return ok;
}
int cuGetErrorName(int error, const char** name) {
  *name = error == no_memory         ? "CUDA_ERROR_OUT_OF_MEMORY"
          : error == illegal_address ? "CUDA_ERROR_ILLEGAL_ADDRESS"
          : error == 803             ? "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH"
                                     : nullptr;
  return *name != nullptr ? ok : invalid_value;
}
int cuGetErrorString(int error, const char** text) {
  *text = error == no_memory ? "out of memory" : "the driver's words";
  return ok;
}

int cuDeviceGetCount(int* count) {
  const auto lock = enter();
  *count = setting("cards", 1);
  return ok;
}
int cuDeviceGet(int* device, int number) {
  const auto lock = enter();
  require_card(*device = 100 + number);
  return ok;
}
int cuDeviceGetName(char* name, int size, int device) {
  require_card(device);
  std::snprintf(name, static_cast<std::size_t>(size), "Stand-in %d", device - 100);
  return ok;
}
int cuDeviceGetAttribute(int* value, int attribute, int device) {
  require_card(device);
  require(attribute == multiprocessor_count || attribute == capability_major || attribute == capability_minor,
          "an attribute is known");
  const int capability = setting("capability", 90);
  *value = attribute == multiprocessor_count ? setting("multiprocessors", 1)
           : attribute == capability_major   ? capability / 10
                                             : capability % 10;
  return ok;
}
int cuDeviceTotalMem_v2(std::size_t* bytes, int device) {
  require_card(device);
  *bytes = std::size_t{80} << 30;
  return ok;
}

int cuDevicePrimaryCtxRetain(Handle* context, int device) {
  const auto lock = enter();
  require_card(device);
  stand_in::note("open " + std::to_string(device - 100));
  *context = &contexts[device];
  return ok;
}
int cuCtxPushCurrent_v2(Handle context) {
  const auto lock = enter();
  require(context != nullptr, "a context has been retained");
  pushed.at(depth++) = static_cast<Context*>(context);
  ++totals.pushes;
  return ok;
}
int cuCtxPopCurrent_v2(Handle* context) {
  const auto lock = enter();
  *context = &current();
  --depth;
  --totals.pushes;
  return ok;
}

int cuModuleLoadData(Handle* handle, const void* image) {
  const auto lock = enter();
  const std::string text = static_cast<const char*>(image);
  const bool is_ptx = text.starts_with("compute_");
  // The first image of a process that has compiled nothing is an earlier process's.
  static bool is_first = true;
  if ((!is_ptx && !text.starts_with("sm_")) || (is("foreign") && std::exchange(is_first, false)))
    return invalid_image;
  // PTX runs on any later card, and a binary only within its major version.
  const int target = std::stoi(text.substr(text.find('_') + 1, 3));
  const int capability = setting("capability", 90);
  if (target > capability || (!is_ptx && target / 10 != capability / 10)) return no_binary_for_gpu;
  auto module = std::make_unique<Module>(Module{text.substr(text.find('\n') + 1)});
  *handle = module.get();
  current().modules[*handle] = std::move(module);
  return ok;
}
int cuModuleGetFunction(Handle* function, Handle handle, const char* name) {
  auto lock = enter();
  Module& module = *owned(current().modules, handle);
  lock.unlock();
  module.kernel = std::make_unique<stand_in::HostKernel>(module.source, name);
  *function = handle;
  return module.kernel->is_found() ? ok : not_found;
}
int cuModuleUnload(Handle module) {
  const auto lock = enter();
  owned(current().modules, module);
  current().modules.erase(module);
  return ok;
}

int cuStreamCreate(Handle* handle, unsigned flags) {
  const auto lock = enter();
  require(flags <= 1, "a stream's flags are known");
  auto stream = std::make_unique<Stream>();
  *handle = stream.get();
  current().streams[*handle] = std::move(stream);
  return ok;
}
int cuStreamQuery(Handle handle) {
  const auto lock = enter();
  ++totals.queries;
  Stream& stream = *owned(current().streams, handle);
  if (!stream.commands.empty() &&
      (!std::exchange(stream.was_queried, true) || Clock::now() < stream.ready_at))
    return not_ready;
  for (const auto& command : stream.commands) command();
  stream = {};
  return current().failure;
}
int cuStreamDestroy_v2(Handle stream) {
  const auto lock = enter();
  require(owned(current().streams, stream)->commands.empty(), "a stream has been waited for");
  current().streams.erase(stream);
  return ok;
}

int cuMemAlloc_v2(Address* address, std::size_t bytes) {
  const auto lock = enter();
  void* start = nullptr;
  const int code = allocate_in(current().on_device, bytes, start);
  if (code == ok) *address = reinterpret_cast<Address>(start);
  return code;
}
int cuMemFree_v2(Address address) {
  const auto lock = enter();
  return free_in(current().on_device, pointer_to(address));
}
int cuMemAllocHost_v2(void** memory, std::size_t bytes) {
  const auto lock = enter();
  return allocate_in(current().pinned, bytes, *memory);
}
int cuMemFreeHost(void* memory) {
  const auto lock = enter();
  return free_in(current().pinned, memory);
}

// With memory that is not pinned, these would wait, and the driver would keep a copy.
int cuMemcpyHtoDAsync_v2(Address to, const void* from, std::size_t bytes, Handle stream) {
  const auto lock = enter();
  used(current().pinned, from, bytes, stream);
  const Limbs target = used(current().on_device, pointer_to(to), bytes, stream);
  return enqueue(stream, [=] { std::memcpy(target.data(), from, bytes); });
}
int cuMemcpyDtoHAsync_v2(void* to, Address from, std::size_t bytes, Handle stream) {
  const auto lock = enter();
  const Limbs target = used(current().pinned, to, bytes, stream);
  const Limbs source = used(current().on_device, pointer_to(from), bytes, stream);
  return enqueue(stream, [=] {
    std::memcpy(target.data(), source.data(), bytes);
    if (is("wrong")) target[0] ^= 1;
  });
}
int cuMemsetD32Async(Address to, unsigned value, std::size_t count, Handle stream) {
  const auto lock = enter();
  const Limbs target = used(current().on_device, pointer_to(to), 4 * count, stream);
  return enqueue(stream, [=] { std::fill_n(target.begin(), count, value); });
}

int cuLaunchKernel(Handle function, unsigned groups_x, unsigned groups_y, unsigned groups_z,
                   unsigned threads_x, unsigned threads_y, unsigned threads_z, unsigned shared_bytes,
                   Handle stream, void** parameters, void** extra) {
  const auto lock = enter();
  Context& context = current();
  const Module& module = *owned(context.modules, function);
  require(groups_x != 0 && groups_y * groups_z * threads_y * threads_z == 1 && shared_bytes == 0,
          "a launch has one dimension");
  require(module.source.find("__launch_bounds__(" + std::to_string(threads_x) + ',') != std::string::npos,
          "a group has the size that the kernel was compiled for");
  require(parameters != nullptr && extra == nullptr, "parameters come in one way");
  // The values are copied before the call returns.
  const Limbs buffer =
      used(context.on_device, pointer_to(*static_cast<const Address*>(parameters[0])), 0, stream);
  stand_in::Numbers numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = *static_cast<const std::uint32_t*>(parameters[i + 1]);
  const bool is_real = stand_in::is_real_work(numbers);
  if (is_real && is("lost")) return launch_out_of_resources;
  if (is_real && is("slow"))
    owned(context.streams, stream)->ready_at = Clock::now() + std::chrono::milliseconds(400);
  return enqueue(stream, [=, &context] {
    owned(context.modules, function)->kernel->run(buffer, numbers, groups_x, threads_x);
    if (!is_real || !is("aborted")) return;
    // Nothing can wipe a context that has failed, so the check at exit must not ask for that.
    context.failure = illegal_address;
    for (const auto& [start, limbs] : context.on_device) std::ranges::fill(limbs, 0);
  });
}

/// The real NVRTC looks for a driver, to use its cache, and fails unless one that it finds has this.
extern "C" int cuGetExportTable(const void** table, const void* /*identifier*/) {
  *table = nullptr;
  return invalid_value;
}
