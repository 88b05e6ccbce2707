#pragma once

#include "backend/gpu/kernels.hpp"

/// How blocks travel to a kernel and back. kernels/records.cl has the other side.
namespace parcurve::detail::gpu {

inline std::size_t record_limbs(const PointBlock& block) { return 4 * block.words + 1; }
inline std::size_t scalar_limbs(std::size_t width) { return width / 32 + 2; }

/// These give the place after what they wrote.
std::uint32_t* write_record(const PointBlock& block, std::size_t i, std::uint32_t* out);
std::uint32_t* write_scalar(const Scalar& k, std::size_t width, std::uint32_t* out);

struct Launch {
  /// With no count, each of the block's points gets a thread.
  Arguments arguments{};
  /// Each request's other operands, if it has any. They are written in order.
  std::size_t operand_limbs = 0;
  std::function<void(std::size_t request, std::uint32_t* out)> write_operands{};
  /// What all the requests share.
  std::span<const std::uint32_t> table{};
  /// For the points that the kernel refuses. Which they are is public.
  Status refusal = Status::no_coordinates;
};

/// Replaces the block's points by what the kernel makes of them. If it finds a point of small order, which is
/// public as it is on a CPU, they are all sent again without the promise of `order_bits`.
void run_on_records(ReadyKernel ready, Launch launch, PointBlock& block);

}  // namespace parcurve::detail::gpu
