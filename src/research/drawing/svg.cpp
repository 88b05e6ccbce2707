// A diagram as SVG. It uses attributes and no style sheet, so that every viewer and converter shows the same.
// All of its text comes from the library's own names, in which nothing needs escaping.
#include <algorithm>
#include <map>
#include <sstream>

#include "research/drawing/diagram.hpp"

namespace parcurve::research {
namespace drawing {
namespace {

constexpr int margin = 12, label_width = 64, caption_height = 52;
constexpr int corner_radius = 6, arrow_length = 7;
constexpr const char* ink = "#1a1f27";
constexpr const char* soft_ink = "#545d6b";
/// Dark enough for thin lines on white, and for a print in grey.
constexpr std::array colours{"#0072b2", "#d55e00", "#00875a", "#a8409a",
                             "#8a6d00", "#30309c", "#b3182b", "#5c4033"};

std::string typeset(std::string text) {
  for (const auto& [plain, sign] : std::map<std::string, std::string>{{"*", "·"}, {"^2", "²"}, {"-", "−"}}) {
    for (std::size_t at = 0; (at = text.find(plain, at)) != std::string::npos;)
      text.replace(at, plain.size(), sign);
  }
  return text;
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::ostream& operator<<(std::ostream& out, Point p) { return out << p.x << ' ' << p.y; }

/// The corners are round, so that a branch shows which way it came. It stops short, under its arrowhead.
std::string path_through(const std::vector<Point>& corners) {
  const auto toward = [](Point from, Point to) {
    const auto step = [](int distance) { return std::clamp(distance / 2, -corner_radius, corner_radius); };
    return Point{from.x + step(to.x - from.x), from.y + step(to.y - from.y)};
  };
  std::ostringstream path;
  path << 'M' << corners.front();
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    path << 'L' << toward(corners[i], corners[i - 1]) << 'Q' << corners[i] << ' '
         << toward(corners[i], corners[i + 1]);
  }
  path << 'L' << Point{corners.back().x, corners.back().y - arrow_length + 1};
  return path.str();
}

void draw_wire(std::ostream& out, const Wire& wire, const char* colour) {
  for (const auto& branch : wire.branches) {
    out << R"(<g class="edge" data-from=")" << wire.from << R"(" data-to=")" << branch.to
        << R"("><path fill="none" stroke=")" << colour << R"(" stroke-width="1.5" d=")"
        << path_through(branch.corners) << R"("/><path fill=")" << colour << R"(" d="M)"
        << branch.corners.back() << "l-3.5 -" << arrow_length << "h7z\"/></g>\n";
  }
}

void draw_box(std::ostream& out, const Box& box, const Row& row, bool in_level, const char* colour) {
  const bool idle = box.name.empty();
  out << (idle ? R"(<g class="idle">)" : R"(<g class="node" data-name=")" + box.name + "\">")
      << R"(<rect x=")" << box.centre - box.width / 2 << R"(" y=")" << row.top << R"(" width=")" << box.width
      << R"(" height=")" << row.height << R"(" rx="5" fill=")" << (in_level && !idle ? "#f0f4fa" : "#fff")
      << R"(" stroke=")" << colour << (idle ? R"(" stroke-dasharray="4 3"/>)" : R"(" stroke-width="1.5"/>)");
  int y = row.top + (row.height - line_height * static_cast<int>(box.lines.size())) / 2 + font_size - 1;
  for (const std::string& line : box.lines) {
    out << R"(<text x=")" << box.centre << R"(" y=")" << y << R"(" fill=")" << (idle ? soft_ink : ink)
        << "\">" << typeset(line) << "</text>";
    y += line_height;
  }
  out << "</g>\n";
}

void draw_label(std::ostream& out, int y, const std::string& text, const char* colour) {
  out << R"(<text x=")" << margin << R"(" y=")" << y << R"(" fill=")" << colour << "\">" << text
      << "</text>\n";
}

std::string svg_of(const Diagram& diagram, const std::array<std::string, 2>& caption) {
  const int caption_width =
      character_width * static_cast<int>(std::max(caption[0].size(), caption[1].size()));
  const int width = 2 * margin + std::max(label_width + diagram.width, caption_width);
  const int height = 2 * margin + caption_height + diagram.height;
  std::ostringstream out;
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << width << R"(" height=")" << height
      << R"(" viewBox="0 0 )" << Point{width, height} << R"(" font-size=")" << font_size
      << R"(" aria-label=")" << caption[0] << "\">\n"
      << R"(<rect width=")" << width << R"(" height=")" << height << "\" fill=\"#fff\"/>\n"
      << "<g font-family=\"Helvetica, Arial, sans-serif\">\n";
  draw_label(out, margin + line_height, caption[0], ink);
  draw_label(out, margin + 2 * line_height + 2, caption[1], soft_ink);
  const std::size_t last = diagram.rows.size() - 1;
  for (std::size_t r = 0; r <= last; ++r) {
    const Row& row = diagram.rows[r];
    draw_label(out, margin + caption_height + row.top + row.height / 2 + 4,
               r == 0      ? "Inputs"
               : r == last ? "Result"
                           : "Level " + std::to_string(r),
               soft_ink);
  }
  const int left = (width + label_width - diagram.width) / 2;
  out << "</g>\n<g transform=\"translate(" << Point{left, margin + caption_height}
      << ")\" font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" text-anchor=\"middle\">\n";
  const std::vector<std::size_t> numbers = colours_for(diagram.wires, colours.size());
  std::map<std::string, const char*> colour_of;
  for (std::size_t i = 0; i < diagram.wires.size(); ++i)
    draw_wire(out, diagram.wires[i], colour_of[diagram.wires[i].from] = colours[numbers[i]]);
  for (std::size_t r = 0; r <= last; ++r) {
    for (const Box& box : diagram.rows[r].boxes)
      draw_box(out, box, diagram.rows[r], r != 0 && r != last,
               colour_of.contains(box.name) ? colour_of[box.name] : soft_ink);
  }
  return out.str() + "</g>\n</svg>\n";
}

}  // namespace
}  // namespace drawing

std::string draw_formula(const FormulaChoice& choice) {
  using namespace drawing;
  const FormulaLayout layout = lay_out_formula(choice);
  return svg_of(
      wire_up(rows_of(layout, choice.multipliers)),
      {form_title(choice.form) + " form, " + choice.coordinates + ", " + choice.operation,
       layout.cost.to_string() + " in " + counted(layout.levels.size(), "level") + " on " +
           counted(choice.multipliers, "multiplier") + (choice.count_constants ? ", D counted" : "")});
}

}  // namespace parcurve::research
