#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "backend/gpu/opencl.hpp"

namespace parcurve::detail::gpu {

/// Commands that run in order on one device, and the memory for them. One thread at a time may use it. Sizes
/// are in 32-bit limbs. Memory is kept for the next use, since a driver takes long to allocate it.
class Queue {
 public:
  Queue(const OpenCl& calls, cl_context context, cl_device_id device);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  cl_command_queue handle() const { return handle_; }

  /// Waits for every command, and gives the host's memory from which copies go and to which they come. It is
  /// pinned, so the device copies it while other kernels run, and the driver keeps no copy of its own.
  std::span<std::uint32_t> stage(std::size_t limbs);
  /// These only start the copy.
  void upload(cl_mem buffer, std::size_t limbs);
  void download(cl_mem buffer, std::size_t limbs);
  /// For the next command to fill in.
  cl_event* event() { return &events_.emplace_back(); }
  /// Waits, and throws std::runtime_error if a command failed, which only its event need tell.
  void finish();

  /// Waits until the buffers are wiped, and wipes the stage.
  void clean() noexcept;

 private:
  friend class Buffer;
  void release_stage() noexcept;
  /// Waits, and gives the first failure.
  cl_int drain() noexcept;

  const OpenCl& cl_;
  cl_context context_;
  cl_command_queue handle_;
  std::vector<cl_event> events_;
  /// By capacity.
  std::multimap<std::size_t, cl_mem> spare_buffers_;
  cl_mem pinned_ = nullptr;
  std::span<std::uint32_t> stage_;
  std::size_t stage_used_ = 0;
};

/// Memory on the device, for one queue's commands. It is wiped after the last of them.
class Buffer {
 public:
  Buffer(std::shared_ptr<Queue> queue, std::size_t limbs);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  Queue& queue() const { return *queue_; }
  cl_mem handle() const { return slot_.mapped(); }

 private:
  std::shared_ptr<Queue> queue_;
  std::size_t limbs_;
  /// Taken out of the queue's spares whole, so that putting it back cannot fail.
  decltype(Queue::spare_buffers_)::node_type slot_;
};

}  // namespace parcurve::detail::gpu
