// Gives each value its lane, each box its place, and each use its port.
#include <algorithm>
#include <map>

#include "research/drawing/channel.hpp"
#include "research/drawing/diagram.hpp"

namespace parcurve::research::drawing {
namespace {

constexpr int port_step = 3 * pitch / 2;
constexpr int track_step = 9;
/// Between a row and the nearest track: below it, and above it, where the arrowheads are.
constexpr int room_below = 12, room_above = 18;

struct Value {
  std::size_t row = 0;
  Box* box = nullptr;
  /// The last row that uses it, or 0.
  std::size_t last_use = 0;
  /// Of its box and its users' boxes, as shares of the width from 0 to 1.
  std::vector<double> places{};
  int lane = 0;
  /// The y of its track above each row.
  std::map<std::size_t, int> tracks{};

  bool has_lane() const { return last_use > row + 1; }
  bool enters_above(std::size_t r) const { return row < r && r <= last_use; }
  int x_above(std::size_t r) const { return r == row + 1 ? box->centre : lane; }
};

using Lane = std::vector<Value*>;
/// The lanes beside a column, from left to right.
using Gutter = std::vector<Lane>;

class Wiring {
 public:
  explicit Wiring(std::vector<Row> rows) : rows_(std::move(rows)) {
    find_values();
    place_columns(gutters());
    spread(rows_.front());
    spread(rows_.back());
    // No lane passes the inputs, so one of those can stand over the start of another value's lane.
    for (Box& input : rows_.front().boxes) {
      const auto is_below = [&](const auto& entry) {
        return entry.first != input.name && entry.second.has_lane() && entry.second.lane == input.centre;
      };
      if (std::ranges::any_of(values_, is_below)) input.centre += pitch / 2;
    }
    for (std::size_t r = 1; r < rows_.size(); ++r) join(r);
  }

  Diagram diagram() const {
    Diagram made{rows_, {}, width_, rows_.back().top + rows_.back().height};
    for (const Row& row : rows_) {
      for (const Box& box : row.boxes) {
        if (branches_.contains(box.name)) made.wires.push_back({box.name, branches_.at(box.name)});
      }
    }
    return made;
  }

 private:
  void find_values() {
    for (std::size_t r = 0; r < rows_.size(); ++r) {
      std::vector<Box>& boxes = rows_[r].boxes;
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        const double place = (static_cast<double>(i) + 0.5) / static_cast<double>(boxes.size());
        for (const std::string& used : boxes[i].uses) {
          values_.at(used).last_use = r;
          values_.at(used).places.push_back(place);
        }
        if (!boxes[i].name.empty()) values_[boxes[i].name] = {r, &boxes[i], 0, {place}};
      }
    }
  }

  /// Each value takes the gutter that is nearest to its boxes, or of equal ones the emptiest. Short lanes are
  /// chosen first, and lie nearest to the middle, so that long ones go around them.
  std::vector<Gutter> gutters() {
    const std::size_t columns = rows_[1].boxes.size();
    std::vector<Value*> passing;
    for (auto& [name, value] : values_) {
      if (value.has_lane()) passing.push_back(&value);
    }
    std::ranges::stable_sort(passing, {}, [](const Value* v) { return v->last_use - v->row; });
    std::vector<Gutter> all(columns + 1);
    for (Value* value : passing) {
      // A lane is free again only a row after its last use, or the two values would read as one line.
      const auto meets = [&](const Value* v) { return v->row < value->last_use && value->row < v->last_use; };
      const auto is_free = [&](const Lane& lane) { return std::ranges::none_of(lane, meets); };
      std::vector<double> costs;
      for (const Gutter& gutter : all) {
        const double here = static_cast<double>(costs.size()) / static_cast<double>(columns);
        double& cost = costs.emplace_back(0);
        for (const double place : value->places) cost += std::abs(place - here);
        for (const Lane& lane : gutter) cost += is_free(lane) ? 0 : 0.05;
      }
      Gutter& gutter = all[std::ranges::min_element(costs) - costs.begin()];
      const auto lane = std::ranges::find_if(gutter, is_free);
      (lane != gutter.end() ? *lane : gutter.emplace_back()).push_back(value);
    }
    for (std::size_t g = 0; 2 * g < columns; ++g) std::ranges::reverse(all[g]);
    return all;
  }

  void place_columns(const std::vector<Gutter>& gutters) {
    const auto levels = std::span(rows_).subspan(1, rows_.size() - 2);
    const auto column_width = [&](std::size_t column) {
      int widest = 0;
      for (const Row& level : levels) widest = std::max(widest, level.boxes[column].width);
      return widest;
    };
    int needed = 0;
    for (std::size_t g = 0; g < gutters.size(); ++g)
      needed += pitch * static_cast<int>(gutters[g].size() + 1) + (g > 0 ? column_width(g - 1) : 0);
    width_ = std::max({needed, width_of(rows_.front()), width_of(rows_.back())});

    int x = on_pitch((width_ - needed) / 2);
    for (std::size_t g = 0; g < gutters.size(); ++g) {
      for (const Lane& lane : gutters[g]) {
        x += pitch;
        for (Value* value : lane) value->lane = x;
      }
      if (g + 1 == gutters.size()) break;
      const int width = column_width(g);
      for (Row& level : levels) {
        level.boxes[g].width = width;
        level.boxes[g].centre = x + pitch + width / 2;
      }
      x += pitch + width;
    }
  }

  static int on_pitch(int x) { return x / pitch * pitch; }

  static int width_of(const Row& row) {
    int width = 0;
    for (const Box& box : row.boxes) width += box.width + 2 * pitch;
    return width;
  }

  /// The inputs and the result keep to no columns.
  void spread(Row& row) const {
    const int gap = (width_ - width_of(row)) / static_cast<int>(row.boxes.size()) + 2 * pitch;
    int x = gap / 2;
    for (Box& box : row.boxes) {
      box.centre = on_pitch(x + box.width / 2);
      x += box.width + gap;
    }
  }

  /// The x at which each value enters a box of row r. They keep the order in which they come from above, and
  /// none stands under another value.
  std::map<std::string, int> ports_of(const Box& box, std::size_t r) const {
    std::vector<std::pair<int, std::string>> sources;
    sources.reserve(box.uses.size());
    for (const std::string& used : box.uses) sources.emplace_back(values_.at(used).x_above(r), used);
    std::ranges::sort(sources);
    const int span = port_step * (static_cast<int>(sources.size()) - 1);
    int x = box.centre - span / pitch * (pitch / 2);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      // A value that comes from just above goes straight down.
      const int first = sources[i].first - port_step * static_cast<int>(i);
      if (first > box.centre - box.width / 2 && first + span + pitch <= box.centre + box.width / 2) x = first;
    }
    std::map<std::string, int> ports;
    for (const auto& source : sources) {
      const auto is_above = [&](const auto& entry) {
        return entry.first != source.second && entry.second.enters_above(r) && entry.second.x_above(r) == x;
      };
      ports[source.second] = std::ranges::any_of(values_, is_above) ? x + pitch / 2 : x;
      x += port_step;
    }
    return ports;
  }

  /// Lays the tracks above row r, which decides where the row lies, and ends the branches into it.
  void join(std::size_t r) {
    Row& row = rows_[r];
    std::vector<std::map<std::string, int>> ports;
    ports.reserve(row.boxes.size());
    for (const Box& box : row.boxes) ports.push_back(ports_of(box, r));
    std::vector<Value*> entering;
    std::vector<Passage> passages;
    for (auto& [name, value] : values_) {
      if (!value.enters_above(r)) continue;
      entering.push_back(&value);
      Passage& passage = passages.emplace_back(Passage{value.x_above(r), {}});
      if (value.last_use > r) passage.exits.push_back(value.lane);
      for (const auto& of_box : ports) {
        if (of_box.contains(name)) passage.exits.push_back(of_box.at(name));
      }
    }
    const std::vector<int> tracks = tracks_for(passages);
    const int first = bottom_of(r - 1) + room_below;
    row.top = first + room_above;
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      const int y = entering[i]->tracks[r] = first + track_step * std::max(tracks[i], 0);
      row.top = std::max(row.top, y + room_above);
    }
    for (std::size_t i = 0; i < ports.size(); ++i) {
      for (const auto& [name, x] : ports[i])
        branches_[name].push_back({row.boxes[i].name, corners(values_.at(name), r, x)});
    }
  }

  int bottom_of(std::size_t r) const { return rows_[r].top + rows_[r].height; }

  std::vector<Point> corners(const Value& value, std::size_t r, int port) const {
    std::vector<Point> way{{value.box->centre, bottom_of(value.row)}};
    const auto move_to = [&](int x, int y) {
      if (x != way.back().x) way.insert(way.end(), {{way.back().x, y}, {x, y}});
    };
    if (r > value.row + 1) move_to(value.lane, value.tracks.at(value.row + 1));
    move_to(port, value.tracks.at(r));
    way.push_back({port, rows_[r].top});
    return way;
  }

  std::vector<Row> rows_;
  std::map<std::string, Value> values_;
  std::map<std::string, std::vector<Wire::Branch>> branches_;
  int width_ = 0;
};

}  // namespace

Diagram wire_up(std::vector<Row> rows) { return Wiring(std::move(rows)).diagram(); }

}  // namespace parcurve::research::drawing
