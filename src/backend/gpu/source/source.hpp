#pragma once

#include <map>
#include <string>
#include <string_view>

#include "backend/gpu/source/chains.hpp"
#include "engine/column/formulas.hpp"

namespace parcurve::detail::gpu {

inline constexpr std::size_t max_field_bits = 521;

/// What a `multiply` kernel adds up.
struct Sum {
  /// Products of each request's own points: 0, 1, or 2 if everything is public.
  std::size_t terms = 0;
  /// Whether it adds a product of the one point whose table comes with the launch.
  bool has_table = false;
  /// If set, it gives the point of the one term, or with no term the sum itself.
  const UniformMap* map = nullptr;
};

/// One of a curve's kernels.
struct Recipe {
  /// Its function, which is in the file of that name in kernels/.
  std::string entry;
  Sum sum{};
  /// For `convert`.
  const Conversion* conversion = nullptr;

  /// It differs between the kernels of one curve.
  std::string name() const;
};

struct KernelSource {
  /// In the subset of OpenCL C that CUDA and C++ share. Of the curve, only numbers reach it.
  ///
  /// A prelude must define the types u64 and i64; INLINE and APART, for a function that is and is not
  /// inlined; KERNEL; ASM; GLOBAL and LOCAL, for pointers to the device's memory and a work group's;
  /// GROUP_ARRAY, which declares the latter; BARRIER; and the thread's MEMBER, GROUP_NUMBER and GROUP_SIZE.
  std::string text;
  std::string entry;
  /// Whether its elements are short enough for three of the largest groups to fit an NVIDIA multiprocessor.
  bool is_narrow;
};

KernelSource kernel_source(const CurveParameters& curve, const Recipe& recipe, Spelling spelling);

/// The files of kernels/ by name, which the build embeds.
std::map<std::string_view, std::string_view> kernel_files();

// What the host and the kernels agree on. The source gets each as a macro in capitals.

enum Passage : std::uint32_t {
  /// Points arrive in, and leave in, users' coordinates rather than the working curve's.
  from_users = 1,
  to_users = 2,
  /// The second point of a sum is negated.
  subtracting = 4,
};
/// In a record's last limb, above the tag: the point is not on the curve, or has no coordinates.
inline constexpr std::uint32_t refused = 0x100;
/// There too: a kernel wrote this record. Without it, a request that never ran would pass for its own answer.
inline constexpr std::uint32_t written = 0x200;
/// There too: the point has a small order, so its product may be wrong unless `order_bits` is zero.
inline constexpr std::uint32_t small_order = 0x400;

inline constexpr std::size_t largest_group = 128;
/// A fifth bit would save no instructions, and the threads' tables would outgrow the nearest cache.
inline constexpr std::size_t window_bits = 4;
/// The window of a table that all requests share, and the widest scalar that it takes.
inline constexpr std::size_t row_bits = 5;
inline std::size_t table_width(const CurveParameters& curve) {
  return 8 * divide_up(bit_length(curve.order), 8);
}

/// A map's numbers arrive in pieces of so many bytes, each of which is an element.
inline std::size_t piece_size(const CurveParameters& curve) { return (curve.field_bits() - 1) / 8; }
inline std::size_t number_pieces(const CurveParameters& curve, const UniformMap& map) {
  return divide_up(map.size / 2, piece_size(curve));
}

}  // namespace parcurve::detail::gpu
