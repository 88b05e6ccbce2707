#include "engine/column/formulas.hpp"

namespace parcurve::detail {

void Conversion::apply(const ColumnField& f, PointBlock& block) const {
  Flags signs{Bytes(f.lanes * divide_up(block.size, f.lanes))};
  for (std::size_t i = 0; i < block.size; ++i) signs.bits[i] = block.tags[i] & 1;
  const auto [point, invalid] = formula({reads_x ? f.from_words(block.xs, block.size) : Column{},
                                         reads_y ? f.from_words(block.ys, block.size) : Column{}},
                                        signs);
  if (point.x.elements) f.to_words(point.x, block.xs);
  if (point.y.elements) f.to_words(point.y, block.ys);
  for (std::size_t i = 0; i < block.size && !invalid.bits.empty(); ++i) {
    if (invalid.bits[i] != 0) block.fail(i, Status::not_on_curve);
  }
}

PointBlock UniformMap::images(const ColumnField& f, ByteView uniform, std::size_t which) const {
  PointBlock block(uniform.size() / size, f.words);
  auto [point, infinite] =
      image(f.read(block.size, [&](std::size_t i) { return number(uniform, i, which); }, order));
  f.to_words(point.x, block.xs);
  f.to_words(point.y, block.ys);
  infinite.bits.resize(block.size);
  for (std::size_t i = 0; i < block.size; ++i) block.tags[i] = tag_uncompressed & (infinite.bits[i] - 1);
  return block;
}

}  // namespace parcurve::detail
