#pragma once

#include <functional>
#include <list>

#include "backend/gpu/driver/waiter.hpp"
#include "backend/gpu/source/source.hpp"
#include "parcurve/devices.hpp"

namespace parcurve::detail::gpu {

/// A kernel that is loaded on a device. Any number of threads may launch it at once.
class Kernel {
 public:
  virtual ~Kernel() = default;
};

/// What every kernel is given after its buffer.
struct Arguments {
  /// Requests, each of which gets a thread.
  std::uint32_t count = 0;
  /// The bits of a term's scalar, or of each of its parts.
  std::uint32_t width = 0;
  /// Promises, as in parcurve/scalar/window.hpp, for the terms' points and for the table's.
  std::uint32_t order_bits = 0;
  std::uint32_t table_order_bits = 0;
  std::uint32_t passage = 0;

  std::array<std::uint32_t, 5> in_order() const {
    return {count, width, order_bits, table_order_bits, passage};
  }
};

/// Commands that run in order, with a buffer on the device and a *stage* of the same size on the host. The
/// stage is pinned, so the device copies it while other kernels run, and the driver keeps no copy of its own.
/// One thread at a time may use a queue. Sizes are in 32-bit limbs.
class Queue {
 public:
  virtual ~Queue() = default;

  virtual std::span<std::uint32_t> stage() const = 0;
  /// These two only start their work. The first copies the stage in, runs the kernel and copies the answers
  /// back.
  virtual void launch(const Kernel& kernel, const Arguments& arguments, std::size_t limbs,
                      std::size_t answer_limbs) = 0;
  virtual void wipe_buffer(std::size_t limbs) = 0;
  /// Whether every command has ended, well or not. It does not wait.
  virtual bool is_idle() noexcept = 0;
  /// Once it is idle: throws std::runtime_error if a command has failed since the last call.
  virtual void check() = 0;
};

/// One device, through one driver. Any number of threads may use it at once.
///
/// A driver's threads and handles do not survive a fork, so in a child `kernel` and `run` throw.
class Accelerator {
 public:
  virtual ~Accelerator() = default;

  const Device& description() const { return description_; }
  Spelling spelling() const { return is_nvidia_ ? Spelling::ptx : Spelling::portable; }
  bool is_nvidia() const { return is_nvidia_; }
  /// About as many requests as it runs at once.
  std::size_t capacity() const { return capacity_; }

  /// From the cache on disk, or else from the compiler. Throws std::runtime_error if that fails.
  std::unique_ptr<const Kernel> kernel(const KernelSource& source) const;

  struct Transfer {
    std::size_t limbs;
    /// The first so many of them come back.
    std::size_t answer_limbs;
    std::function<void(std::span<std::uint32_t>)> write;
    std::function<void(std::span<const std::uint32_t>)> read;
  };
  /// Launches a kernel and waits for it. Whether this returns or throws, the memory that it used is wiped.
  void run(const Kernel& kernel, const Arguments& arguments, const Transfer& transfer) const;

  void refuse_forked_child() const;
  /// False in a forked child, and once the process is ending, when the driver may be gone before a static
  /// Curve.
  bool may_release() const;

 protected:
  Accelerator(Device description, std::size_t compute_units, bool is_nvidia);

  struct Compiled {
    std::unique_ptr<const Kernel> kernel;
    Bytes binary;
  };
  /// All that a binary depends on, apart from its source.
  virtual std::string compiler_identity(const KernelSource& source) const = 0;
  /// The binary may be left empty if it is not wanted.
  virtual Compiled compile(const KernelSource& source, bool wants_binary) const = 0;
  /// Throws std::runtime_error if the driver refuses it.
  virtual std::unique_ptr<const Kernel> load(const KernelSource& source, ByteView binary) const = 0;
  virtual std::unique_ptr<Queue> make_queue(std::size_t limbs) const = 0;

  [[noreturn]] void fail_to_compile(std::string_view compiler, std::string_view log) const;

 private:
  class Lease;

  Device description_;
  bool is_nvidia_;
  std::size_t capacity_;
  int process_;
  mutable Waiter waiter_;
  mutable std::mutex guard_;
  /// They are kept, since a driver takes long to allocate memory.
  mutable std::list<std::unique_ptr<Queue>> spare_queues_;
};

/// What one driver offers. The devices are never destroyed.
struct Offer {
  std::vector<const Accelerator*> devices;
  /// What is missing, and how to get it. Empty if nothing is.
  std::string problem;
};
/// These load their drivers. A card that the first lists cannot be used if there is a problem with NVRTC.
Offer cuda_offer();
Offer opencl_offer();

}  // namespace parcurve::detail::gpu
