#include "backend/gpu/queue.hpp"

#include <algorithm>
#include <bit>

#include "parcurve/support/secret.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr std::size_t limb_bytes = sizeof(std::uint32_t);

/// Few sizes, so that memory is used again.
std::size_t capacity_for(std::size_t limbs) { return std::bit_ceil(std::max<std::size_t>(limbs, 1024)); }

}  // namespace

Queue::Queue(const OpenCl& calls, cl_context context, cl_device_id device)
    : cl_(calls), context_(context), handle_(checked("make a queue", [&](cl_int* code) {
        return calls.clCreateCommandQueue(context, device, 0, code);
      })) {}

Queue::~Queue() {
  release_stage();
  for (const auto& spare : spare_buffers_) cl_.clReleaseMemObject(spare.second);
  cl_.clReleaseCommandQueue(handle_);
}

std::span<std::uint32_t> Queue::stage(std::size_t limbs) {
  finish();
  if (limbs > stage_.size()) {
    release_stage();
    const std::size_t capacity = capacity_for(limbs);
    pinned_ = checked("pin memory", [&](cl_int* code) {
      return cl_.clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, capacity * limb_bytes, nullptr, code);
    });
    void* const mapped = checked("pin memory", [&](cl_int* code) {
      return cl_.clEnqueueMapBuffer(handle_, pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                    capacity * limb_bytes, 0, nullptr, nullptr, code);
    });
    stage_ = {static_cast<std::uint32_t*>(mapped), capacity};
  }
  stage_used_ = std::max(stage_used_, limbs);
  return stage_.first(limbs);
}

void Queue::upload(cl_mem buffer, std::size_t limbs) {
  check(cl_.clEnqueueWriteBuffer(handle_, buffer, CL_FALSE, 0, limbs * limb_bytes, stage_.data(), 0, nullptr,
                                 event()),
        "copy to the device");
}

void Queue::download(cl_mem buffer, std::size_t limbs) {
  check(cl_.clEnqueueReadBuffer(handle_, buffer, CL_FALSE, 0, limbs * limb_bytes, stage_.data(), 0, nullptr,
                                event()),
        "copy from the device");
  check(cl_.clFlush(handle_), "start the work");
}

void Queue::finish() { check(drain(), "finish the work"); }

cl_int Queue::drain() noexcept {
  cl_int code = cl_.clFinish(handle_);
  for (cl_event done : events_) {
    if (done == nullptr) continue;
    cl_int status = CL_INVALID_EVENT;
    cl_.clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    if (code == CL_SUCCESS && status < 0) code = status;
    cl_.clReleaseEvent(done);
  }
  events_.clear();
  return code;
}

void Queue::clean() noexcept {
  drain();
  wipe(stage_.data(), stage_used_ * limb_bytes);
  stage_used_ = 0;
}

void Queue::release_stage() noexcept {
  clean();
  if (!stage_.empty()) cl_.clEnqueueUnmapMemObject(handle_, pinned_, stage_.data(), 0, nullptr, nullptr);
  if (pinned_ != nullptr) cl_.clReleaseMemObject(pinned_);
  pinned_ = nullptr;
  stage_ = {};
}

Buffer::Buffer(std::shared_ptr<Queue> queue, std::size_t limbs) : queue_(std::move(queue)), limbs_(limbs) {
  auto& spares = queue_->spare_buffers_;
  const std::size_t capacity = capacity_for(limbs);
  slot_ = spares.extract(capacity);
  if (slot_) return;
  slot_ = spares.extract(spares.emplace(capacity, nullptr));
  slot_.mapped() = checked("allocate memory", [&](cl_int* code) {
    return queue_->cl_.clCreateBuffer(queue_->context_, CL_MEM_READ_WRITE, capacity * limb_bytes, nullptr,
                                      code);
  });
}

Buffer::~Buffer() {
  const OpenCl& cl = queue_->cl_;
  const std::uint32_t zero = 0;
  if (cl.clEnqueueFillBuffer(queue_->handle_, handle(), &zero, limb_bytes, 0, limbs_ * limb_bytes, 0, nullptr,
                             nullptr) == CL_SUCCESS) {
    queue_->spare_buffers_.insert(std::move(slot_));
  } else {
    cl.clReleaseMemObject(handle());
  }
}

}  // namespace parcurve::detail::gpu
