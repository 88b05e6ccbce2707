#pragma once

#include <string>
#include <string_view>

#include "backend/gpu/chains.hpp"
#include "parcurve/curve/parameters.hpp"

namespace parcurve::detail::gpu {

inline constexpr std::size_t max_field_bits = 521;

struct Dialect {
  Spelling spelling;
  /// Whether the point formulas in the main loops hold their own copies of the field's arithmetic. That is
  /// faster on a GPU, and slow to compile.
  bool inlined;
};

/// The kernels for one curve over GF(p), in the subset of OpenCL C that CUDA and C++ share. A prelude must
/// define u64, INLINE and APART (before a function that is and is not inlined), KERNEL, GLOBAL, and REQUEST
/// (the thread's number). Of the curve, only numbers reach it.
std::string kernel_source(const CurveParameters& curve, Dialect dialect);

/// The text of kernels.cl, which the build embeds.
std::string_view handwritten_kernels();

/// What the host and the kernels agree on. The source gets each as a macro in capitals.
enum Passage : std::uint32_t {
  /// Points arrive in, and leave in, users' coordinates rather than the working curve's.
  from_users = 1,
  to_users = 2,
  /// The second point of a sum is negated.
  subtracting = 4,
};
enum ColumnStep : std::uint32_t {
  column_add,
  column_subtract,
  column_multiply,
  column_square,
  column_import,
  column_export,
  column_power,
  column_root,
  column_inverse,
  column_is_zero,
  column_select,
};
/// In a record's last limb, above the tag: the point is not on the curve, or has no coordinates.
inline constexpr std::uint32_t refused = 0x100;
/// There too: a kernel wrote this record. Without it, a request that never ran would pass for its own answer.
inline constexpr std::uint32_t written = 0x200;
inline constexpr std::size_t window_bits = 4;

}  // namespace parcurve::detail::gpu
