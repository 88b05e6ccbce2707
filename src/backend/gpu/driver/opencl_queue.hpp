#pragma once

#include <utility>

#include "backend/gpu/driver/accelerator.hpp"
#include "backend/gpu/driver/opencl_calls.hpp"

namespace parcurve::detail::gpu {

struct OpenClKernel final : Kernel {
  OpenClKernel(const Accelerator& on, const OpenCl& calls) : device(on), cl(calls) {}
  OpenClKernel(const OpenClKernel&) = delete;
  OpenClKernel& operator=(const OpenClKernel&) = delete;
  ~OpenClKernel() override {
    if (!device.may_release()) return;
    if (handle != nullptr) cl.clReleaseKernel(handle);
    if (program != nullptr) cl.clReleaseProgram(program);
  }

  const Accelerator& device;
  const OpenCl& cl;
  cl_program program = nullptr;
  cl_kernel handle = nullptr;
  std::size_t group_size = 0;
  /// A kernel holds its arguments until it is launched.
  mutable std::mutex launching;
};

class OpenClQueue final : public Queue {
  static constexpr std::size_t limb_bytes = sizeof(std::uint32_t);

 public:
  explicit OpenClQueue(const OpenCl& calls) : cl_(calls) {}
  OpenClQueue(const OpenClQueue&) = delete;
  OpenClQueue& operator=(const OpenClQueue&) = delete;
  ~OpenClQueue() override {
    if (!stage_.empty()) cl_.clEnqueueUnmapMemObject(handle_, pinned_, stage_.data(), 0, nullptr, nullptr);
    for (cl_mem memory : {pinned_, buffer_}) {
      if (memory != nullptr) cl_.clReleaseMemObject(memory);
    }
    if (handle_ != nullptr) cl_.clReleaseCommandQueue(handle_);
  }

  /// Apart from the constructor, so that a failure releases what came before it.
  void allocate(cl_context context, cl_device_id device, std::size_t limbs) {
    const std::size_t bytes = limbs * limb_bytes;
    handle_ = checked("make a queue",
                      [&](cl_int* code) { return cl_.clCreateCommandQueue(context, device, 0, code); });
    buffer_ = checked("allocate memory", [&](cl_int* code) {
      return cl_.clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, code);
    });
    pinned_ = checked("pin memory", [&](cl_int* code) {
      return cl_.clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, code);
    });
    void* const mapped = checked("pin memory", [&](cl_int* code) {
      return cl_.clEnqueueMapBuffer(handle_, pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                    nullptr, nullptr, code);
    });
    stage_ = {static_cast<std::uint32_t*>(mapped), limbs};
  }

  std::span<std::uint32_t> stage() const override { return stage_; }

  void launch(const Kernel& kernel, const Arguments& arguments, std::size_t limbs,
              std::size_t answer_limbs) override {
    check_opencl(cl_.clEnqueueWriteBuffer(handle_, buffer_, CL_FALSE, 0, limbs * limb_bytes, stage_.data(), 0,
                                          nullptr, event()),
                 "copy to the device");
    start(static_cast<const OpenClKernel&>(kernel), arguments);
    check_opencl(cl_.clEnqueueReadBuffer(handle_, buffer_, CL_FALSE, 0, answer_limbs * limb_bytes,
                                         stage_.data(), 0, nullptr, event()),
                 "copy from the device");
  }
  void wipe_buffer(std::size_t limbs) override {
    const std::uint32_t zero = 0;
    check_opencl(cl_.clEnqueueFillBuffer(handle_, buffer_, &zero, limb_bytes, 0, limbs * limb_bytes, 0,
                                         nullptr, event()),
                 "wipe its memory");
  }

  /// A command's failure need show nowhere but in its event.
  bool is_idle() noexcept override {
    note(cl_.clFlush(handle_));
    for (; !events_.empty(); events_.pop_front()) {
      if (events_.front() == nullptr) continue;
      cl_int status = CL_INVALID_EVENT;
      cl_.clGetEventInfo(events_.front(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
      // After a failure, a driver need never run the commands that follow.
      if (status > CL_COMPLETE && failure_ == CL_SUCCESS) return false;
      note(status);
      cl_.clReleaseEvent(events_.front());
    }
    return true;
  }
  void check() override { check_opencl(std::exchange(failure_, CL_SUCCESS), "finish the work"); }

 private:
  void start(const OpenClKernel& kernel, const Arguments& arguments) {
    const std::lock_guard lock(kernel.launching);
    cl_uint place = 0;
    check_opencl(cl_.clSetKernelArg(kernel.handle, place++, sizeof(cl_mem), &buffer_), "start a kernel");
    for (const cl_uint number : arguments.in_order())
      check_opencl(cl_.clSetKernelArg(kernel.handle, place++, sizeof number, &number), "start a kernel");
    const std::size_t threads = kernel.group_size * divide_up(arguments.count, kernel.group_size);
    check_opencl(cl_.clEnqueueNDRangeKernel(handle_, kernel.handle, 1, nullptr, &threads, &kernel.group_size,
                                            0, nullptr, event()),
                 "start a kernel");
  }
  /// For the next command to fill in.
  cl_event* event() { return &events_.emplace_back(); }
  void note(cl_int code) {
    if (failure_ == CL_SUCCESS && code < 0) failure_ = code;
  }

  const OpenCl& cl_;
  cl_command_queue handle_ = nullptr;
  cl_mem buffer_ = nullptr;
  cl_mem pinned_ = nullptr;
  std::span<std::uint32_t> stage_;
  std::list<cl_event> events_;
  cl_int failure_ = CL_SUCCESS;
};

}  // namespace parcurve::detail::gpu
