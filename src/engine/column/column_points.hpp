#pragma once

#include "engine/column/column.hpp"
#include "engine/point_block.hpp"

namespace parcurve::detail {

/// A chunk's points as two columns, in users' coordinates.
struct ColumnPoints {
  Column x;
  Column y;

  static ColumnPoints of(const ColumnField& f, const PointBlock& block) {
    return {f.from_words(block.xs, block.size), f.from_words(block.ys, block.size)};
  }

  /// For Engine::add. Where a point is infinite its coordinates may be anything.
  PointBlock to_block(std::size_t count, const Flags& infinite) const {
    PointBlock block(count, x.field->words);
    x.field->to_words(x, block.xs);
    x.field->to_words(y, block.ys);
    for (std::size_t i = 0; i < count; ++i) block.tags[i] = tag_uncompressed & (infinite.bits[i] - 1);
    return block;
  }
};

}  // namespace parcurve::detail
