#pragma once

#include <array>
#include <list>
#include <mutex>
#include <thread>

#include <optional>
#include "backend/gpu/queue.hpp"
#include "backend/gpu/source.hpp"
#include "parcurve/devices.hpp"

namespace parcurve::detail::gpu {

/// One OpenCL device, with the context that all curves share. Any number of threads may use it at once.
class Accelerator {
 public:
  /// Every device that these calls find. Each must outlive the process's use of the calls.
  static std::list<Accelerator> find_all(const OpenCl& calls);
  Accelerator(const OpenCl& calls, cl_platform_id platform, cl_device_id id);

  const OpenCl& cl() const { return cl_; }
  cl_device_id id() const { return id_; }
  const Device& description() const { return description_; }
  Dialect dialect_for(const CurveParameters& curve) const;
  /// About as many requests as it runs at once.
  std::size_t capacity() const { return capacity_; }

  /// A driver's threads and handles do not survive a fork, so in a child these two throw std::runtime_error.
  bool is_inherited() const;
  cl_context context() const;
  /// One of the calling thread's two queues. They are clean when the last pointer to them is gone.
  std::shared_ptr<Queue> queue(std::size_t which = 0) const;

 private:
  struct Pair {
    Pair(const OpenCl& calls, cl_context context, cl_device_id id)
        : queues{{{calls, context, id}, {calls, context, id}}} {}
    std::array<Queue, 2> queues;
    /// No thread's, if it is free.
    std::thread::id user;
    std::weak_ptr<Pair> lease;
  };

  const OpenCl& cl_;
  cl_device_id id_;
  Device description_;
  bool takes_ptx_;
  std::size_t capacity_;
  int process_;
  mutable std::mutex guard_;
  mutable cl_context context_ = nullptr;
  mutable std::list<Pair> pairs_;
};

/// The machine's, in the order of devices().
const std::list<Accelerator>& accelerators();

/// The index in that list. Throws std::invalid_argument if there is no such device.
std::size_t device_number(std::optional<std::size_t> asked);

}  // namespace parcurve::detail::gpu
