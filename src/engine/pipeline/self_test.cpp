#include "engine/pipeline/self_test.hpp"

#include <algorithm>

namespace parcurve::detail {
namespace {

/// An odd count, so that a large block brings each case to each lane.
constexpr std::size_t cases = 3;

/// Short, since the test delays a first call, but of several windows each.
std::vector<Scalar> scalars_for(std::size_t count, const CurveParameters& curve) {
  std::vector<Scalar> scalars;
  scalars.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    scalars.emplace_back(mpz_class(0x9e3779b9 * (i % cases + 1) % curve.order));
  return scalars;
}

/// The cases in turn, with x and a sign alone.
PointBlock compressed(const PointBlock& points, std::size_t count) {
  PointBlock block(count, points.words);
  for (std::size_t i = 0; i < count; ++i) {
    std::copy_n(points.x(i % cases).begin(), block.words, block.x(i).begin());
    block.tags[i] = points.tags[i % cases];
  }
  return block;
}

PointBlock answers(const Engine& engine, PointBlock block, const CurveParameters& curve) {
  const std::vector<Scalar> scalars = scalars_for(block.size, curve);
  engine.validate(block);
  engine.multiply(block, Scalars(scalars));
  engine.find_signs(block);
  return block;
}

bool agree(const PointBlock& block, const PointBlock& expected) {
  for (std::size_t i = 0; i < block.size; ++i) {
    const std::size_t j = i % cases;
    if (block.statuses[i] != expected.statuses[j] || block.tags[i] != expected.tags[j] ||
        !std::ranges::equal(block.x(i), expected.x(j)) || !std::ranges::equal(block.y(i), expected.y(j)))
      return false;
  }
  return true;
}

}  // namespace

bool passes_self_test(const Engine& engine, const Engine& trusted, const CurveParameters& curve) {
  const PointBlock points = answers(trusted, generator_of(curve).repeated(0, cases), curve);
  const PointBlock expected = answers(trusted, compressed(points, cases), curve);
  const EngineFacts facts = engine.facts();
  const auto passes = [&](std::size_t count) {
    return agree(answers(engine, compressed(points, count), curve), expected);
  };
  return passes(std::max(facts.lanes, cases)) && (facts.affine_from == 0 || passes(facts.affine_from));
}

}  // namespace parcurve::detail
