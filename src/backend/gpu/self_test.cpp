#include "backend/gpu/self_test.hpp"

#include "engine/encoding/codec.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr std::size_t cases = 4;

/// The input of every kernel's test.
struct Cases {
  Cases(const Engine& trusted, const CurveParameters& curve)
      : generators(generator_of(curve).repeated(0, cases)), points(generators) {
    // With the generator, the first two make an opposite and an equal pair.
    for (const mpz_class& k :
         std::array<mpz_class, cases>{curve.order - 1, 1, curve.order / 3 + 1, curve.order / 2})
      scalars.emplace_back(k);
    trusted.multiply(points, Scalars(scalars));
  }

  std::vector<Scalar> scalars;
  PointBlock generators;
  PointBlock points;
};

PointBlock validated(const Engine& engine, const Cases& given) {
  PointBlock block = given.points;
  for (const std::size_t i : {0, 1}) {
    block.tags[i] = static_cast<std::uint8_t>(tag_even + i);
    std::ranges::fill(block.y(i), 0);
  }
  // The last is almost always off the curve.
  std::ranges::copy(block.y(2), block.y(3).begin());
  engine.validate(block);
  return block;
}

PointBlock hashed(const Engine& engine, const Sum& sum, const Scalars& k) {
  Bytes uniform(cases * sum.map->size);
  // The first request's numbers are zero, which most maps treat apart.
  for (std::size_t i = sum.map->size; i < uniform.size(); ++i)
    uniform[i] = static_cast<std::uint8_t>(i * i % 127);
  return engine.map(*sum.map, uniform, sum.terms != 0 ? &k : nullptr);
}

/// k G, plus k P for each term. The trusted engine has no sums in one pass.
PointBlock summed(const Engine& engine, std::size_t terms, const Cases& given) {
  const Scalars k(given.scalars);
  std::vector<Engine::Product> products{{given.points, k}};
  if (terms == 2) products.push_back({given.generators, k});
  if (auto sums = engine.sums_in_one_pass_vartime(k, products)) return std::move(*sums);
  PointBlock sums = given.points;
  for (const Engine::Product& product : products) {
    PointBlock term = product.points;
    engine.multiply(term, k);
    engine.add(sums, term);
  }
  return sums;
}

PointBlock answers_of(const Recipe& recipe, const Engine& engine, const Cases& given) {
  const Scalars k(given.scalars);
  if (recipe.entry == "validate") return validated(engine, given);
  if (recipe.sum.map != nullptr) return hashed(engine, recipe.sum, k);
  if (recipe.sum.has_table && recipe.sum.terms != 0) return summed(engine, recipe.sum.terms, given);
  PointBlock block = recipe.sum.has_table ? given.generators : given.points;
  if (recipe.conversion != nullptr) {
    engine.convert(*recipe.conversion, block);
  } else if (recipe.entry == "add") {
    PointBlock others = given.generators;
    engine.add(block, others);
  } else if (recipe.sum.has_table) {
    engine.multiply_generator(block, k);
  } else {
    engine.multiply(block, k);
  }
  return block;
}

}  // namespace

bool kernel_agrees(const Recipe& recipe, const Engine& engine, const Engine& trusted,
                   const CurveParameters& curve) {
  const Cases given(trusted, curve);
  const PointBlock found = answers_of(recipe, engine, given);
  const PointBlock expected = answers_of(recipe, trusted, given);
  for (std::size_t i = 0; i < cases; ++i) {
    const bool is_finite = expected.tags[i] != tag_infinity;
    if (found.statuses[i] != expected.statuses[i]) return false;
    // Engines need not agree on stand-ins, or on the y of a curve that has none.
    if (found.statuses[i] != Status::ok) continue;
    if ((found.tags[i] != tag_infinity) != is_finite) return false;
    if (is_finite && !(std::ranges::equal(found.x(i), expected.x(i)) &&
                       (is_x_only(curve) || std::ranges::equal(found.y(i), expected.y(i)))))
      return false;
  }
  return true;
}

}  // namespace parcurve::detail::gpu
