#pragma once

#include <array>
#include <map>

#include "parcurve/curve.hpp"

/// The generator of scalar multipliers in VHDL, which docs/hardware.md describes. It is a static library of
/// its own, parcurve::hardware.
namespace parcurve::hardware {

/// Only the first is constant-time.
inline constexpr std::array<std::string_view, 6> algorithm_names{
    "ladder", "parallel-right-to-left", "parallel-naf", "right-to-left", "left-to-right", "naf"};

/// The circuits for a product over a prime. The first is the default.
inline constexpr std::array<std::string_view, 2> multiplier_kinds{"montgomery", "carry-save"};

inline constexpr std::size_t max_cores = 16;

struct Choices {
  /// Those of the whole design: at most 9, or 9 for each core. 0 gives two for each core, and at least four.
  std::size_t multipliers = 0;
  std::string algorithm{algorithm_names[0]};
  /// Empty for those that take the fewest cycles.
  std::string coordinates{};
  /// Empty for the default. A binary field has one kind, which is not named.
  std::string multiplier_kind{};
  /// How many requests of a stream it works on at once. 0 gives a design for one request, with plainer ports.
  std::size_t cores = 0;
};

/// Texts by their paths within a folder.
using Files = std::map<std::string, std::string>;

struct Generated {
  /// A folder that stands alone. The files with no extension are scripts.
  Files files;
  /// Lines of "name: value", for the choices that were made and the clock cycles.
  std::string summary;
};

/// Throws std::invalid_argument with the reason if there can be no such design.
Generated generate(const Curve& curve, const Choices& choices);

}  // namespace parcurve::hardware
