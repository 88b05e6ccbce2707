#pragma once

#include <functional>

#include "backend/gpu/kernels.hpp"
#include "engine/point_block.hpp"
#include "parcurve/scalar/scalar.hpp"

/// How blocks travel to a kernel and back. kernels.cl has the other side.
namespace parcurve::detail::gpu {

inline std::size_t record_limbs(const PointBlock& block) { return 4 * block.words + 1; }
void write_record(const PointBlock& block, std::size_t i, std::uint32_t* out);

inline std::size_t scalar_limbs(std::size_t width) { return width / 32 + 2; }
void write_scalar(const Scalar& k, std::size_t width, std::uint32_t* out);

struct Launch {
  std::string_view kernel;
  /// Those after the buffer and the count.
  std::vector<Kernels::Argument> arguments{};
  /// Each request's other operand, if it has one. They are written in order.
  std::size_t operand_limbs = 0;
  std::function<void(std::size_t request, std::uint32_t* out)> write_operand{};
  /// For the points that the kernel refuses. Which they are is public.
  Status refusal = Status::no_coordinates;
};

/// Replaces the block's first `count` points by what the kernel makes of them.
void run_on_records(const Kernels& kernels, const Launch& launch, PointBlock& block, std::size_t count);

}  // namespace parcurve::detail::gpu
