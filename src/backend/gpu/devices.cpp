#include "backend/gpu/devices.hpp"

#include <cstdio>

namespace parcurve {
namespace detail::gpu {
namespace {

bool is_gpu(const Accelerator* device) { return device->description().is_gpu; }

/// What the machine has, with each card once.
struct Inventory {
  Inventory() : cuda(cuda_offer()), opencl(opencl_offer()) {
    // A machine that lacks NVRTC may still reach its cards through OpenCL.
    lacks_cuda = !cuda.problem.empty() && std::ranges::any_of(opencl.devices, &Accelerator::is_nvidia);
    if (!lacks_cuda) devices = cuda.devices;
    const bool has_cuda = !devices.empty();
    std::ranges::copy_if(opencl.devices, std::back_inserter(devices),
                         [&](const Accelerator* each) { return !has_cuda || !each->is_nvidia(); });
    // The default comes first.
    std::stable_partition(devices.begin(), devices.end(), is_gpu);

    const bool has_gpu = std::ranges::any_of(devices, is_gpu);
    if (!cuda.problem.empty() && (!has_gpu || lacks_cuda || !cuda.devices.empty()))
      problems.push_back(cuda.problem);
    if (!has_gpu) problems.push_back(opencl.problem);
  }

  Offer cuda, opencl;
  /// Whether NVIDIA's cards are used through OpenCL.
  bool lacks_cuda;
  std::vector<const Accelerator*> devices;
  std::vector<std::string> problems;
};

const Inventory& inventory() {
  // Never destroyed: at exit a driver may be gone first.
  static const auto* const found = new Inventory;
  return *found;
}

}  // namespace

const Accelerator& accelerator(std::size_t number) { return *inventory().devices.at(number); }

std::size_t device_number(std::optional<std::size_t> asked) {
  const Inventory& all = inventory();
  if (all.devices.empty()) {
    std::string message = "the gpu back end found no device";
    for (const std::string& problem : all.problems) message += "\n- " + problem;
    throw std::invalid_argument(message);
  }
  if (asked >= all.devices.size()) {
    throw std::invalid_argument("there is no device " + std::to_string(*asked) +
                                "; they are numbered from 0 to " + std::to_string(all.devices.size() - 1));
  }
  const Accelerator& chosen = accelerator(asked.value_or(0));
  const char* const name = chosen.description().name.c_str();
  if (!asked && !is_gpu(&chosen)) {
    [[maybe_unused]] static const int said_once =
        std::fprintf(stderr,
                     "parcurve: there is no GPU, so the gpu back end runs on %s, which is slow; 'parcurve "
                     "devices' says what is missing\n",
                     name);
  } else if (all.lacks_cuda && chosen.is_nvidia()) {
    [[maybe_unused]] static const int said_once =
        std::fprintf(stderr, "parcurve: %s is used through OpenCL; %s\n", name, all.cuda.problem.c_str());
  }
  return asked.value_or(0);
}

}  // namespace detail::gpu

std::vector<Device> devices() {
  std::vector<Device> all;
  for (const auto* each : detail::gpu::inventory().devices) all.push_back(each->description());
  return all;
}

std::vector<std::string> device_problems() { return detail::gpu::inventory().problems; }

}  // namespace parcurve
