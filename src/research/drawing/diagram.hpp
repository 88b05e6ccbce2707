#pragma once

#include "parcurve/research/formulas.hpp"

/// A formula's schedule as boxes and wires, in pixels, with y pointing down.
///
/// Each level is a row and each multiplier a column. A value runs down a *lane* between two columns, and
/// sideways along a *track* between two rows. No wire passes behind a box, and the wires of two values meet
/// only where they cross at a right angle.
namespace parcurve::research::drawing {

/// Every x is a multiple of half this, which is the space between two lanes.
inline constexpr int pitch = 12;
/// For a monospace font of `font_size`.
inline constexpr int font_size = 13, character_width = 8, line_height = 16;

struct Point {
  int x, y;
};

struct Box {
  /// Empty for an idle slot.
  std::string name;
  /// In the notation of FormulaLayout::Step.
  std::vector<std::string> lines;
  std::set<std::string> uses{};
  int centre = 0;
  int width = 0;
};

struct Row {
  std::vector<Box> boxes;
  int top = 0;
  int height = 0;
};

/// All the uses of one value, which share their way for as long as they can.
struct Wire {
  struct Branch {
    std::string to;
    /// From the bottom of the value's box to the top of the box that uses it.
    std::vector<Point> corners;
  };

  std::string from;
  std::vector<Branch> branches;
};

struct Diagram {
  /// The inputs, the levels and the result.
  std::vector<Row> rows;
  std::vector<Wire> wires;
  int width = 0;
  int height = 0;
};

/// A row of boxes for each step, with their text and sizes but no places.
std::vector<Row> rows_of(const FormulaLayout& formula, std::size_t multipliers);

/// Places the boxes and joins them.
Diagram wire_up(std::vector<Row> rows);

/// For each wire, one of `count` colours, such that wires of one colour keep far apart.
std::vector<std::size_t> colours_for(const std::vector<Wire>& wires, std::size_t count);

}  // namespace parcurve::research::drawing
