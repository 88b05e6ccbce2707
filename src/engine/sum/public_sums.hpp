#pragma once

#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

/// A public number for each request, back to back, each in as many 64-bit words as the curve's order has.
struct PublicScalars {
  PublicScalars(std::size_t count, std::size_t words_each) : words(words_each), values(count * words) {}
  /// The least residues.
  explicit PublicScalars(const Column& column)
      : PublicScalars(column.field->size_of(column), column.field->words) {
    column.field->to_words(column, values);
  }

  std::size_t size() const { return values.size() / words; }
  std::span<Word> operator[](std::size_t i) { return {&values[i * words], words}; }
  std::span<const Word> operator[](std::size_t i) const { return {&values[i * words], words}; }
  Column in(const ColumnField& field) const { return field.from_words(values, size()); }
  std::vector<Scalar> as_scalars() const;

  std::size_t words;
  std::vector<Word> values;
};

/// b P for each request. No P may be of small order, unless it is infinity. The points may be overwritten.
struct PublicProduct {
  PublicScalars scalars;
  PointBlock& points;
};

/// Whether so many requests, with so many products in each, repay a walk's inversions, and so are worth a
/// blind.
inline bool walk_pays(const Engine& engine, std::size_t requests, std::size_t products) {
  // Measured. A walk saves more than a multiplication does by sharing inversions, so it pays sooner.
  const std::size_t affine_from = engine.facts().affine_from;
  return affine_from != 0 && 4 * requests * products >= 3 * affine_from;
}

/// Gives a G plus the products, for each request of a chunk. No scalar is longer than the order. A sum has
/// the first failure among its points, and is then infinity. The time depends on the scalars' values.
///
/// The terms share their doublings if the engine has StepSums or sums in one pass, or if it has a Walk and is
/// given a blind, as Engine::multiply_add describes that.
PointBlock sum_vartime(const Chunk& chunk, const PublicScalars& a, std::span<PublicProduct> products,
                       const PointBlock* blind);

}  // namespace parcurve::detail
