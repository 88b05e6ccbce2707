#include "backend/gpu/self_test.hpp"

#include "engine/encoding/codec.hpp"
#include "engine/pipeline/self_test.hpp"

namespace parcurve::detail::gpu {
namespace {

constexpr std::size_t cases = 4;

/// Stand-ins are left out, since engines need not agree on them.
void append(std::vector<Word>& answers, const PointBlock& block) {
  for (std::size_t i = 0; i < block.size; ++i) {
    answers.push_back(static_cast<Word>(block.statuses[i]));
    if (block.statuses[i] != Status::ok || block.tags[i] == tag_infinity) continue;
    for (const auto coordinate : {block.x(i), block.y(i)})
      answers.insert(answers.end(), coordinate.begin(), coordinate.end());
  }
}

/// Goes through each of the column kernel's steps.
void append_columns(std::vector<Word>& answers, const ColumnField& f, const PointBlock& points) {
  const Column x = f.from_words(points.xs, cases);
  const Column y = f.from_words(points.ys, cases);
  const Column mixed = inverse(x * y + f.constant(3)) - f.power(x, 5) + square(f.root(square(y)));
  const Column zero = x + y - x - y;
  const Column chosen = select(is_zero(zero), mixed, x) + select(is_zero(f.constant(1) + zero), x, y);
  std::vector<Word> values(f.size_of(chosen) * f.words);
  f.to_words(chosen, values);
  answers.insert(answers.end(), values.data(), values.data() + cases * f.words);
}

std::vector<Word> answers_of(const Engine& engine, const CurveParameters& curve) {
  PointBlock generators(cases, divide_up(curve.field_bits(), 64));
  for (std::size_t i = 0; i < cases; ++i) {
    // The last is almost always off the curve.
    const mpz_class y = i + 1 < cases ? curve.gy : (curve.gy + 1) % curve.modulus;
    std::ranges::copy(words_of(curve.gx, generators.words), generators.x(i).begin());
    std::ranges::copy(words_of(y, generators.words), generators.y(i).begin());
    generators.tags[i] = tag_uncompressed;
  }
  engine.validate(generators);
  // With the generator, these make an opposite, an equal and an ordinary pair.
  const std::array scalars{Scalar(mpz_class(curve.order - 1)), Scalar(mpz_class(1)),
                           Scalar(mpz_class(curve.order / 3))};
  PointBlock products = generators;
  engine.multiply(products, Scalars(scalars));
  std::vector<Word> answers;
  append(answers, products);
  if (is_x_only(curve)) return answers;
  for (const auto operation : {&Engine::add, &Engine::subtract}) {
    PointBlock sums = products;
    PointBlock others = generators;
    (engine.*operation)(sums, others);
    append(answers, sums);
  }
  products.copy(cases - 1, generators, 0);
  append_columns(answers, engine.columns(), products);
  return answers;
}

}  // namespace

bool every_kernel_agrees(const Engine& engine, const Engine& trusted, const CurveParameters& curve) {
  return passes_self_test(engine, trusted, curve) && answers_of(engine, curve) == answers_of(trusted, curve);
}

}  // namespace parcurve::detail::gpu
