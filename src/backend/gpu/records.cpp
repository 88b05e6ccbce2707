#include "backend/gpu/records.hpp"

#include <cstring>

#include "parcurve/support/declassify.hpp"

namespace parcurve::detail::gpu {
namespace {

/// Some of a block's requests, on their way through one queue.
class Flight {
 public:
  Flight(const Kernels& kernels, std::size_t queue, const Launch& launch, const PointBlock& block,
         std::size_t first, std::size_t count)
      : first_(first),
        count_(count),
        limbs_(count * (record_limbs(block) + launch.operand_limbs)),
        buffer_(kernels.device().queue(queue), limbs_),
        stage_(buffer_.queue().stage(limbs_)) {
    const std::size_t records = count * record_limbs(block);
    for (std::size_t i = 0; i < count; ++i) {
      write_record(block, first + i, &stage_[i * record_limbs(block)]);
      if (launch.write_operand) launch.write_operand(first + i, &stage_[records + i * launch.operand_limbs]);
    }
    buffer_.queue().upload(buffer_.handle(), limbs_);
    kernels.launch(launch.kernel, buffer_, count, launch.arguments);
    buffer_.queue().download(buffer_.handle(), records);
  }

  void land(PointBlock& block, Status refusal) const {
    buffer_.queue().finish();
    for (std::size_t i = 0, at = first_; i < count_; ++i, ++at) {
      const std::uint32_t* const record = &stage_[i * record_limbs(block)];
      const std::uint32_t tag = record[4 * block.words];
      if (declassified(tag & written) == 0)
        throw std::runtime_error("the gpu back end's device skipped some work");
      std::memcpy(block.x(at).data(), record, block.x(at).size_bytes());
      std::memcpy(block.y(at).data(), record + 2 * block.words, block.y(at).size_bytes());
      block.tags[at] = static_cast<std::uint8_t>(tag);
      if (declassified(tag & refused) != 0) block.fail(at, refusal);
    }
  }

 private:
  std::size_t first_;
  std::size_t count_;
  std::size_t limbs_;
  Buffer buffer_;
  std::span<std::uint32_t> stage_;
};

}  // namespace

void write_record(const PointBlock& block, std::size_t i, std::uint32_t* out) {
  std::memcpy(out, block.x(i).data(), block.x(i).size_bytes());
  std::memcpy(out + 2 * block.words, block.y(i).data(), block.y(i).size_bytes());
  out[4 * block.words] = block.tags[i];
}

void write_scalar(const Scalar& k, std::size_t width, std::uint32_t* out) {
  for (std::size_t i = 0; i < scalar_limbs(width); ++i) out[i] = k.bits(32 * i, 32);
}

void run_on_records(const Kernels& kernels, const Launch& launch, PointBlock& block, std::size_t count) {
  // Two halves on two queues: one is packed and copied while the other's kernel runs.
  const std::size_t half = count < kernels.device().capacity() / 8 ? count : count / 2;
  const Flight first(kernels, 0, launch, block, 0, half);
  if (half == count) return first.land(block, launch.refusal);
  const Flight second(kernels, 1, launch, block, half, count - half);
  first.land(block, launch.refusal);
  second.land(block, launch.refusal);
}

}  // namespace parcurve::detail::gpu
