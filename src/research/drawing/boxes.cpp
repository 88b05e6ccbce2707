// The text of each box, and the size that it needs.
#include <algorithm>
#include <limits>

#include "research/drawing/diagram.hpp"

namespace parcurve::research::drawing {
namespace {

constexpr std::size_t line_characters = 24;

/// Where the first line of a text ends: before a sign or a bracketed factor, inside as few brackets as can
/// be.
std::size_t line_end(const std::string& text) {
  std::size_t end = text.size();
  if (end <= line_characters) return end;
  int depth = 0;
  int least_cost = std::numeric_limits<int>::max();
  for (std::size_t i = 1; i <= line_characters; ++i) {
    depth += text[i - 1] == '(' ? 1 : text[i - 1] == ')' ? -1 : 0;
    const std::string next = text.substr(i, 2);
    // A constant stays with the bracket that it multiplies, if it can.
    const int cost = depth + (next == "*(" && text[i - 1] != ')' ? 2 : 0);
    if ((next == " +" || next == " -" || next == "*(") && cost <= least_cost) {
      least_cost = cost;
      end = i;
    }
  }
  return end;
}

Box box_of(const std::string& name, std::string text, const std::set<std::string>& uses = {}) {
  Box box{name, {}, uses};
  // Each use has a port on the top edge.
  int needed = 3 * pitch / 2 * static_cast<int>(uses.size());
  while (!text.empty()) {
    const std::size_t end = line_end(text);
    needed = std::max(needed, character_width * static_cast<int>(end));
    box.lines.push_back(text.substr(0, end));
    text.erase(0, text.find_first_not_of(' ', end));
  }
  // With its margins, and such that the centre and both edges lie on the pitch.
  box.width = (needed + 3 * pitch) / (2 * pitch) * (2 * pitch);
  return box;
}

Row row_of(const std::vector<FormulaLayout::Step>& steps, std::size_t slots = 0) {
  Row row;
  for (const auto& step : steps) {
    const std::string text = step.expression.empty() ? step.name : step.name + " = " + step.expression;
    row.boxes.push_back(box_of(step.name, text, step.uses));
  }
  while (row.boxes.size() < slots) row.boxes.push_back(box_of("", "idle"));
  for (const Box& box : row.boxes)
    row.height = std::max(row.height, line_height * static_cast<int>(box.lines.size()) + 12);
  return row;
}

}  // namespace

std::vector<Row> rows_of(const FormulaLayout& formula, std::size_t multipliers) {
  std::vector<FormulaLayout::Step> inputs;
  inputs.reserve(formula.inputs.size());
  for (const std::string& name : formula.inputs) inputs.push_back({name, "", {}});
  std::vector<Row> rows{row_of(inputs)};
  for (const auto& level : formula.levels) rows.push_back(row_of(level, multipliers));
  rows.push_back(row_of(formula.outputs));
  return rows;
}

}  // namespace parcurve::research::drawing
