#include "backend/gpu/records.hpp"

#include <cstring>

#include "parcurve/support/declassify.hpp"

namespace parcurve::detail::gpu {
namespace {

/// False, with the block as it was, if a point has a small order.
bool read_records(std::span<const std::uint32_t> records, Status refusal, PointBlock& block) {
  const std::size_t limbs = record_limbs(block);
  std::uint32_t in_any = 0;
  std::uint32_t in_all = written;
  for (std::size_t at = limbs - 1; at < records.size(); at += limbs) {
    in_any |= records[at];
    in_all &= records[at];
  }
  if (declassified(in_all) == 0) throw std::runtime_error("the gpu back end's device skipped some work");
  if (declassified(in_any & small_order) != 0) return false;
  for (std::size_t i = 0; i < records.size() / limbs; ++i) {
    const std::uint32_t* const record = &records[i * limbs];
    std::memcpy(block.x(i).data(), record, block.x(i).size_bytes());
    std::memcpy(block.y(i).data(), record + 2 * block.words, block.y(i).size_bytes());
    block.tags[i] = static_cast<std::uint8_t>(record[limbs - 1]);
    if (declassified(record[limbs - 1] & refused) != 0) block.fail(i, refusal);
  }
  return true;
}

}  // namespace

std::uint32_t* write_record(const PointBlock& block, std::size_t i, std::uint32_t* out) {
  std::memcpy(out, block.x(i).data(), block.x(i).size_bytes());
  std::memcpy(out + 2 * block.words, block.y(i).data(), block.y(i).size_bytes());
  out[4 * block.words] = block.tags[i];
  return out + record_limbs(block);
}

std::uint32_t* write_scalar(const Scalar& k, std::size_t width, std::uint32_t* out) {
  for (std::size_t i = 0; i < scalar_limbs(width); ++i) *out++ = k.bits(32 * i, 32);
  return out;
}

void run_on_records(ReadyKernel ready, Launch launch, PointBlock& block) {
  if (launch.arguments.count == 0) launch.arguments.count = static_cast<std::uint32_t>(block.size);
  const std::size_t count = launch.arguments.count;
  const std::size_t records = count * record_limbs(block);
  // A kernel reads the table four limbs at a time.
  const std::size_t table_start = 4 * divide_up(records + count * launch.operand_limbs, 4);
  const auto write = [&](std::span<std::uint32_t> stage) {
    for (std::size_t i = 0; i < count; ++i) {
      write_record(block, i, &stage[i * record_limbs(block)]);
      if (launch.write_operands) launch.write_operands(i, &stage[records + i * launch.operand_limbs]);
    }
    std::ranges::copy(launch.table, stage.subspan(table_start).begin());
  };
  bool is_answered = true;
  const auto read = [&](std::span<const std::uint32_t> stage) {
    is_answered = read_records(stage, launch.refusal, block);
  };
  const Accelerator::Transfer transfer{table_start + launch.table.size(), records, write, read};
  ready.device.run(ready.kernel, launch.arguments, transfer);
  if (is_answered) return;
  launch.arguments.order_bits = 0;
  ready.device.run(ready.kernel, launch.arguments, transfer);
  if (!is_answered) throw std::runtime_error("the gpu back end's device gave an impossible answer");
}

}  // namespace parcurve::detail::gpu
