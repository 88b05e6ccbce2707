#include "backend/gpu/device.hpp"

#include <unistd.h>

#include <cstdio>

#include "parcurve/support/text.hpp"

namespace parcurve {
namespace detail {
namespace gpu {
namespace {

template <class Object>
std::string text_of(cl_int (*get)(Object, cl_uint, std::size_t, void*, std::size_t*), Object object,
                    cl_uint name) {
  std::array<char, 1024> text{};
  check(get(object, name, text.size() - 1, text.data(), nullptr), "describe a device");
  return printable(text.data(), text.size());
}

template <class Number>
Number number_of(const OpenCl& cl, cl_device_id device, cl_device_info name) {
  Number number = 0;
  check(cl.clGetDeviceInfo(device, name, sizeof number, &number, nullptr), "describe a device");
  return number;
}

/// Having none is an error to OpenCL, and an empty list here.
template <class Item, class Get>
std::vector<Item> list_from(const Get& get) {
  cl_uint count = 0;
  if (get(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Item> items(count);
  check(get(count, items.data(), nullptr), "list the devices");
  return items;
}

bool is_usable(const OpenCl& cl, cl_device_id id) try {
  const std::string version = text_of(cl.clGetDeviceInfo, id, CL_DEVICE_VERSION);
  return !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1") &&
         number_of<cl_bool>(cl, id, CL_DEVICE_AVAILABLE) == CL_TRUE;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace

std::list<Accelerator> Accelerator::find_all(const OpenCl& calls) {
  std::list<Accelerator> found;
  for (cl_platform_id platform : list_from<cl_platform_id>(calls.clGetPlatformIDs)) {
    const auto get = [&](cl_uint room, cl_device_id* ids, cl_uint* count) {
      return calls.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, ids, count);
    };
    for (cl_device_id id : list_from<cl_device_id>(get)) {
      if (is_usable(calls, id)) found.emplace_back(calls, platform, id);
    }
  }
  // The default comes first.
  found.sort([](const auto& a, const auto& b) { return a.description_.is_gpu && !b.description_.is_gpu; });
  return found;
}

Accelerator::Accelerator(const OpenCl& calls, cl_platform_id platform, cl_device_id id)
    : cl_(calls),
      id_(id),
      description_{text_of(calls.clGetDeviceInfo, id, CL_DEVICE_NAME),
                   text_of(calls.clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                   (number_of<cl_device_type>(calls, id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
                   number_of<cl_ulong>(calls, id, CL_DEVICE_GLOBAL_MEM_SIZE)},
      takes_ptx_(description_.platform.starts_with("NVIDIA")),
      capacity_(std::clamp<std::size_t>(512 * number_of<cl_uint>(calls, id, CL_DEVICE_MAX_COMPUTE_UNITS),
                                        2048, 65536)),
      process_(getpid()) {}

Dialect Accelerator::dialect_for(const CurveParameters& curve) const {
  // A wider field's loop would outgrow the instruction cache.
  return {takes_ptx_ ? Spelling::ptx : Spelling::portable, description_.is_gpu && curve.field_bits() <= 256};
}

bool Accelerator::is_inherited() const { return getpid() != process_; }

cl_context Accelerator::context() const {
  if (is_inherited())
    throw std::runtime_error(
        "the gpu back end cannot run in a process that was forked after its parent had looked for devices");
  const std::lock_guard lock(guard_);
  if (context_ == nullptr) {
    context_ = checked("open the device", [&](cl_int* code) {
      return cl_.clCreateContext(nullptr, 1, &id_, nullptr, nullptr, code);
    });
  }
  return context_;
}

std::shared_ptr<Queue> Accelerator::queue(std::size_t which) const {
  cl_context shared = context();
  std::unique_lock lock(guard_);
  auto pair = std::ranges::find(pairs_, std::this_thread::get_id(), &Pair::user);
  if (pair != pairs_.end()) return {pair->lease.lock(), &pair->queues[which]};
  pair = std::ranges::find(pairs_, std::thread::id(), &Pair::user);
  if (pair == pairs_.end()) pair = pairs_.emplace(pair, cl_, shared, id_);
  pair->user = std::this_thread::get_id();
  lock.unlock();
  const std::shared_ptr<Pair> lease(&*pair, [this](Pair* done) {
    for (Queue& each : done->queues) each.clean();
    const std::lock_guard relock(guard_);
    done->user = {};
  });
  pair->lease = lease;
  return {lease, &pair->queues[which]};
}

const std::list<Accelerator>& accelerators() {
  // Never destroyed: at exit a driver may be gone first.
  static const auto* const all = new std::list<Accelerator>(
      system_opencl() != nullptr ? Accelerator::find_all(*system_opencl()) : std::list<Accelerator>());
  return *all;
}

std::size_t device_number(std::optional<std::size_t> asked) {
  const auto& all = accelerators();
  if (all.empty()) {
    throw std::invalid_argument(
        system_opencl() == nullptr
            ? "the gpu back end needs OpenCL, and libOpenCL.so.1 is not installed"
            : "the gpu back end found no device with OpenCL 1.2; is the GPU's driver installed?");
  }
  if (asked >= all.size()) {
    throw std::invalid_argument("there is no device " + std::to_string(*asked) +
                                "; they are numbered from 0 to " + std::to_string(all.size() - 1));
  }
  if (const Device& first = all.front().description(); !asked && !first.is_gpu) {
    [[maybe_unused]] static const int said_once =
        std::fprintf(stderr, "parcurve: there is no GPU, so the gpu back end runs on %s, which is slow\n",
                     first.name.c_str());
  }
  return asked.value_or(0);
}

}  // namespace gpu
}  // namespace detail

std::vector<Device> devices() {
  std::vector<Device> all;
  for (const auto& accelerator : detail::gpu::accelerators()) all.push_back(accelerator.description());
  return all;
}

}  // namespace parcurve
