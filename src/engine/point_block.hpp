#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"
#include "parcurve/support/words.hpp"

namespace parcurve::detail {

/// The first byte of a SEC 1 point. X9.62's hybrid points have both a sign and y.
enum Tag : std::uint8_t { tag_infinity = 0, tag_even = 2, tag_odd = 3, tag_uncompressed = 4 };
constexpr bool is_hybrid(std::uint8_t tag) { return (tag | 1) == (tag_uncompressed | tag_odd); }

/// Points as plain 64-bit words, which is how they pass between codecs, engines and batches. Since a block
/// holds no engine's limbs, any engine can take any slice of it, for two products a coordinate.
///
/// Once an engine has validated a block, each point that failed or is infinity holds the generator's
/// coordinates, so that it cannot spoil the arithmetic that the points share.
struct PointBlock {
  /// Storage is padded to whole lanes of every back end.
  static constexpr std::size_t padding = [] {
    std::size_t multiple = 1;
    for (const BackendRow& row : backends) multiple = std::lcm(multiple, row.lanes);
    return multiple;
  }();

  PointBlock(std::size_t count, std::size_t words_each)
      : size(count),
        words(words_each),
        xs(padded() * words),
        ys(padded() * words),
        tags(padded()),
        statuses(padded()) {}

  std::size_t padded() const { return padding * divide_up(size, padding); }
  std::span<Word> x(std::size_t first, std::size_t count = 1) { return {&xs[first * words], count * words}; }
  std::span<Word> y(std::size_t first, std::size_t count = 1) { return {&ys[first * words], count * words}; }
  std::span<const Word> x(std::size_t i) const { return {&xs[i * words], words}; }
  std::span<const Word> y(std::size_t i) const { return {&ys[i * words], words}; }

  /// Marks a point as failed. If it has failed before, it keeps that status.
  void fail(std::size_t i, Status status) {
    if (statuses[i] == Status::ok) statuses[i] = status;
    tags[i] = tag_infinity;
  }

  /// Fails each point whose entry is not Status::ok.
  void fail_each(std::span<const Status> causes) {
    for (std::size_t i = 0; i < size; ++i) {
      if (causes[i] != Status::ok) fail(i, causes[i]);
    }
  }

  /// Copies `count` points, with their statuses, to the places from `to` on.
  void copy(std::size_t to, const PointBlock& source, std::size_t from, std::size_t count = 1) {
    if (count == 0) return;
    std::copy_n(&source.xs[from * words], count * words, &xs[to * words]);
    std::copy_n(&source.ys[from * words], count * words, &ys[to * words]);
    std::copy_n(&source.tags[from], count, &tags[to]);
    std::copy_n(&source.statuses[from], count, &statuses[to]);
  }
  /// One of the points, in every place of a new block and in its padding.
  PointBlock repeated(std::size_t i, std::size_t count) const {
    PointBlock block(count, words);
    for (std::size_t to = 0; to < block.padded(); ++to) block.copy(to, *this, i);
    return block;
  }

  std::size_t size;
  std::size_t words;
  SecretVector<Word> xs;
  SecretVector<Word> ys;
  /// With tag_even or tag_odd, y is unknown before validation and known after it.
  SecretVector<std::uint8_t> tags;
  SecretVector<Status> statuses;
};

/// A block of that one point.
inline PointBlock generator_of(const CurveParameters& curve) {
  PointBlock block(1, divide_up(curve.field_bits(), 64));
  std::ranges::copy(words_of(curve.gx, block.words), block.xs.begin());
  std::ranges::copy(words_of(curve.gy, block.words), block.ys.begin());
  block.tags[0] = tag_uncompressed;
  return block;
}

}  // namespace parcurve::detail
