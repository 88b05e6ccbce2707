#pragma once

#include "engine/engine.hpp"

namespace parcurve::detail::gpu {

/// The multiples of one point that sum_rows in kernels/windows.cl adds up. They stay on the host, and go with
/// each launch: beside a chunk they are small, and the device then keeps nothing of a point that may be
/// secret.
struct Rows {
  /// Of the block's first point, by a CPU's engine and in constant time. It takes some milliseconds.
  Rows(const Engine& cpu, const CurveParameters& curve, const PointBlock& point);

  SecretVector<std::uint32_t> limbs;
  /// The point's order is at least 2 to this power, unless it is infinity.
  std::uint32_t order_bits;
};

}  // namespace parcurve::detail::gpu
