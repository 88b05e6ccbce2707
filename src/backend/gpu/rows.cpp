#include "backend/gpu/rows.hpp"

#include <cstring>

#include "backend/gpu/source/source.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/multiply/window_tables.hpp"
#include "engine/sum/subtotals.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail::gpu {
namespace {

/// k times the block's first point, on the working curve.
PointBlock subtotal_of(const Engine& cpu, const PointBlock& point, const mpz_class& k) {
  PointBlock one = point.repeated(0, 1);
  return sum_of_subtotals(cpu, cpu.sum_products(one, Scalar(k), nullptr));
}

PointBlock doubled_subtotals(const Engine& cpu, PointBlock subtotals) {
  PointBlock same = subtotals;
  cpu.add_subtotals(subtotals, same);
  return subtotals;
}

std::uint32_t order_bits_of(const Engine& cpu, const CurveParameters& curve, const PointBlock& point) {
  const bool is_small =
      curve.cofactor != 1 && declassified(nonzero_bit(point.tags[0]) &
                                          ~nonzero_bit(subtotal_of(cpu, point, curve.cofactor).tags[0])) != 0;
  return is_small ? 0 : static_cast<std::uint32_t>(proven_order_bits(curve));
}

}  // namespace

Rows::Rows(const Engine& cpu, const CurveParameters& curve, const PointBlock& point)
    : order_bits(order_bits_of(cpu, curve, point)) {
  const WindowRows rows{table_width(curve), row_bits};
  // One entry of every row.
  PointBlock entries(rows.count(), point.words);
  PointBlock power = subtotal_of(cpu, point, 1);
  for (std::size_t row = 0, position = 0; row < rows.count(); ++row) {
    for (; position < rows.position(row); ++position) power = doubled_subtotals(cpu, power);
    entries.copy(row, power, 0);
  }
  PointBlock steps = doubled_subtotals(cpu, entries);

  const ColumnField& f = cpu.columns();
  const Column radix = f.constant(radix_of(curve.modulus));
  const std::size_t element_limbs = limb_count(curve.modulus);
  const std::size_t entry_limbs = 4 * divide_up(2 * element_limbs, 4);
  const std::size_t masks = rows.count() * rows.entries() * entry_limbs;
  limbs.resize(masks + rows.count());
  SecretVector<Word> scaled(entries.xs.size());
  for (std::size_t e = 0; e < rows.entries(); ++e) {
    if (e > 0) cpu.add_subtotals(entries, steps);
    for (const std::size_t coordinate : {0, 1}) {
      f.to_words(f.from_words(coordinate == 0 ? entries.xs : entries.ys, entries.size) * radix, scaled);
      for (std::size_t row = 0; row < rows.count(); ++row) {
        std::memcpy(&limbs[(row * rows.entries() + e) * entry_limbs + coordinate * element_limbs],
                    &scaled[row * point.words], element_limbs * sizeof(std::uint32_t));
      }
    }
    for (std::size_t row = 0; row < rows.count(); ++row)
      limbs[masks + row] |= (nonzero_bit(entries.tags[row]) ^ 1) << e;
  }
}

}  // namespace parcurve::detail::gpu
