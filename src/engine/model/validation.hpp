#pragma once

#include "engine/model/working_curve.hpp"

namespace parcurve::detail {

/// Sets the y of each compressed point, in both the block and its loaded points. It is wrong if x has none.
template <class F, class Model>
[[gnu::cold]] void decompress(const WorkingCurve<F, Model>& curve, PointBlock& block,
                              SecretVector<Triple<F>>& points) {
  constexpr std::size_t lanes = F::lanes;
  const auto is_compressed = [&](std::size_t at) { return (block.tags[at] | 1) == tag_odd; };
  const auto compressed_in = [&](std::size_t i) {
    return curve.affine.choose([&](std::size_t lane) { return is_compressed(i * lanes + lane); });
  };
  std::vector<std::size_t> places;
  SecretVector<Triple<F>> solved;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!compressed_in(i).any_vartime()) continue;
    places.push_back(i);
    solved.push_back(points[i]);
  }
  if (places.empty()) return;
  curve.model.solve(solved);
  const Bytes bits = curve.signs(solved);
  for (std::size_t j = 0; j < places.size(); ++j) {
    const std::size_t first = places[j] * lanes;
    const auto flip = curve.affine.choose(
        [&](std::size_t lane) { return (bits[j * lanes + lane] ^ block.tags[first + lane]) & 1; });
    const auto other = curve.model.other_y(solved[j]);
    // Where the two solutions coincide, only one of the two tags is valid.
    const auto impossible = compressed_in(places[j]) & flip & equal(curve.field(), other, solved[j][1]);
    assign_if(curve.field(), flip, solved[j][1], other);
    assign_if(curve.field(), compressed_in(places[j]), points[places[j]][1], solved[j][1]);
    curve.field().to_words(points[places[j]][1], block.y(first, lanes));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (impossible.mask(lane) != 0) block.fail(first + lane, Status::not_on_curve);
    }
  }
}

/// Finds y for compressed points, fails the points that are not on the curve, and writes the stand-ins.
template <class F, class Model>
void validate_block(const WorkingCurve<F, Model>& curve, PointBlock& block) {
  constexpr std::size_t lanes = F::lanes;
  auto points = curve.load(block);
  decompress(curve, block, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto on_curve = curve.model.contains(points[i]);
    const auto neutral = curve.model.is_neutral(points[i]);
    for (std::size_t lane = 0, at = i * lanes; lane < lanes; ++lane, ++at) {
      if (block.tags[at] != tag_infinity && on_curve.mask(lane) == 0) block.fail(at, Status::not_on_curve);
      if (neutral.mask(lane) != 0) block.tags[at] = tag_infinity;
      if (block.tags[at] == tag_infinity) curve.write_stand_in(block, at);
    }
  }
}

}  // namespace parcurve::detail
