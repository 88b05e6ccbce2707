#include <algorithm>
#include <limits>

#include "research/drawing/diagram.hpp"

namespace parcurve::research::drawing {
namespace {

/// Its ends are in the order of x and of y.
struct Segment {
  Point least, most;
};

std::vector<Segment> segments_of(const Wire& wire) {
  std::vector<Segment> segments;
  for (const auto& branch : wire.branches) {
    for (std::size_t i = 1; i < branch.corners.size(); ++i) {
      const Point a = branch.corners[i - 1];
      const Point b = branch.corners[i];
      segments.push_back({{std::min(a.x, b.x), a.y}, {std::max(a.x, b.x), b.y}});
    }
  }
  return segments;
}

/// It is 1 for wires that cross, and falls quickly with the space between them.
double nearness(const std::vector<Segment>& one, const std::vector<Segment>& other) {
  int least = std::numeric_limits<int>::max();
  for (const Segment& a : one) {
    for (const Segment& b : other) {
      least = std::min(least, std::max({0, a.least.x - b.most.x, b.least.x - a.most.x, a.least.y - b.most.y,
                                        b.least.y - a.most.y}));
    }
  }
  return 1 / (1.0 + least);
}

}  // namespace

std::vector<std::size_t> colours_for(const std::vector<Wire>& wires, std::size_t count) {
  std::vector<std::vector<Segment>> segments(wires.size());
  std::ranges::transform(wires, segments.begin(), segments_of);
  std::vector<std::vector<double>> near(wires.size(), std::vector<double>(wires.size()));
  for (std::size_t i = 0; i < wires.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) near[i][j] = near[j][i] = nearness(segments[i], segments[j]);
  }
  // Each wire in turn takes the colour that is farthest from it. Later passes mend early choices.
  std::vector<std::size_t> colours(wires.size());
  for (int pass = 0; pass < 4; ++pass) {
    for (std::size_t i = 0; i < wires.size(); ++i) {
      std::vector<double> costs(count);
      for (std::size_t j = 0; j < (pass == 0 ? i : wires.size()); ++j) costs[colours[j]] += near[i][j];
      colours[i] = std::ranges::min_element(costs) - costs.begin();
    }
  }
  return colours;
}

}  // namespace parcurve::research::drawing
