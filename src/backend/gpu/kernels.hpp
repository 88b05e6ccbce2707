#pragma once

#include "backend/gpu/device.hpp"

namespace parcurve::detail::gpu {

/// One curve's kernels, compiled for one device. Any number of threads may use them at once.
class Kernels {
 public:
  /// Throws std::runtime_error if the driver cannot compile them. The device must outlive this.
  Kernels(const Accelerator& device, const CurveParameters& curve);
  Kernels(const Kernels&) = delete;
  Kernels& operator=(const Kernels&) = delete;
  ~Kernels() { release(); }

  const Accelerator& device() const { return device_; }

  struct Argument {
    // NOLINTBEGIN(google-explicit-constructor)
    Argument(const Buffer& buffer) : memory(buffer.handle()) {}
    Argument(std::size_t value) : number(static_cast<cl_uint>(value)) {}
    // NOLINTEND(google-explicit-constructor)
    cl_mem memory = nullptr;
    cl_uint number = 0;
  };
  /// Starts a thread for each of `count` requests, on the buffer's queue. The kernel's arguments are the
  /// buffer, the count, and the others.
  void launch(std::string_view name, const Buffer& buffer, std::size_t count,
              const std::vector<Argument>& others) const;

 private:
  struct Kernel {
    cl_kernel handle = nullptr;
    std::size_t group_size = 0;
  };
  void compile(const CurveParameters& curve);
  void release() noexcept;

  const Accelerator& device_;
  cl_program program_ = nullptr;
  std::map<std::string_view, Kernel> kernels_;
  /// A kernel holds its arguments until it is launched.
  mutable std::mutex launching_;
};

}  // namespace parcurve::detail::gpu
