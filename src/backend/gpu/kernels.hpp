#pragma once

#include "backend/gpu/driver/accelerator.hpp"
#include "engine/engine.hpp"

namespace parcurve::detail::gpu {

/// A kernel and the device that it is on.
struct ReadyKernel {
  const Accelerator& device;
  const Kernel& kernel;
};

/// One engine's kernels. Each is compiled when it is first needed, and compared with the CPU before it is
/// used. Any number of threads may use them at once.
class Kernels {
 public:
  /// The device and both engines must outlive this.
  Kernels(const Accelerator& on, CurveParameters of, const Engine& user, const Engine& cpu)
      : device(on), curve(std::move(of)), trusted(cpu), user_(user) {}

  /// Throws std::runtime_error if it does not compile, or if its answers differ.
  ReadyKernel operator[](const Recipe& recipe) const;

  const Accelerator& device;
  const CurveParameters curve;
  const Engine& trusted;

 private:
  struct Slot {
    /// The comparison goes through the engine, and so asks for the kernel again.
    std::recursive_mutex guard;
    std::unique_ptr<const Kernel> kernel;
  };

  const Engine& user_;
  mutable std::mutex guard_;
  mutable std::map<std::string, Slot> slots_;
};

}  // namespace parcurve::detail::gpu
