#include "research/drawing/channel.hpp"

#include <algorithm>

#include "research/drawing/diagram.hpp"

namespace parcurve::research::drawing {
namespace {

int left_of(const Passage& p) { return std::min(p.entry, std::ranges::min(p.exits)); }
int right_of(const Passage& p) { return std::max(p.entry, std::ranges::max(p.exits)); }

int crossings(const Passage& upper, const Passage& lower) {
  const auto spans = [](const Passage& p, int x) { return left_of(p) < x && x < right_of(p); };
  const auto from_above = std::ranges::count_if(upper.exits, [&](int x) { return spans(lower, x); });
  return static_cast<int>(from_above) + (spans(upper, lower.entry) ? 1 : 0);
}

/// Two tracks at one height keep a gap, or they would read as one line.
bool are_apart(const Passage& a, const Passage& b) {
  return right_of(a) + 2 * pitch <= left_of(b) || right_of(b) + 2 * pitch <= left_of(a);
}

}  // namespace

std::vector<int> tracks_for(const std::vector<Passage>& passages) {
  std::vector<int> tracks(passages.size(), -1);
  std::vector<std::size_t> waiting;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    if (left_of(passages[i]) != right_of(passages[i])) waiting.push_back(i);
  }
  const auto cost_of_going_first = [&](std::size_t i) {
    int cost = 0;
    for (const std::size_t j : waiting)
      cost += std::max(0, crossings(passages[i], passages[j]) - crossings(passages[j], passages[i]));
    return cost;
  };
  while (!waiting.empty()) {
    const std::size_t next = std::ranges::min(waiting, {}, cost_of_going_first);
    std::erase(waiting, next);
    int track = 0;
    for (std::size_t j = 0; j < passages.size(); ++j) {
      if (!are_apart(passages[next], passages[j])) track = std::max(track, tracks[j] + 1);
    }
    tracks[next] = track;
  }
  return tracks;
}

}  // namespace parcurve::research::drawing
