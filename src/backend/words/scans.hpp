#pragma once

#include "parcurve/backend/portable/word_scan.hpp"
#include "parcurve/support/backend.hpp"

namespace parcurve::detail {

/// Copies the entry at a secret index, by reading them all. They lie back to back.
using WordScan = void(Word* out, const Word* table, std::size_t entries, std::uint32_t index);

/// For entries of Count words, on vectors of 32-bit numbers. The last vector may overlap the one before it.
template <std::size_t Count, class Vector>
[[gnu::always_inline]] inline void scan_by_vectors(Word* out, const Word* table, std::size_t entries,
                                                   std::uint32_t index) {
  // Several entries go into each sum, which then waits less often for the sum before it.
  constexpr std::uint32_t at_once = 4;
  if (entries % at_once != 0) return portable::word_scan::scan<Count>(out, Count, table, entries, index);
  constexpr std::size_t words = sizeof(Vector) / sizeof(Word);
  constexpr std::size_t vectors = divide_up(Count, words);
  Vector found[vectors]{};
  Vector to_go = Vector{} + index;
  for (const Word* const end = table + entries * Count; table != end;
       table += at_once * Count, to_go -= at_once) {
    Vector masks[at_once];
#pragma GCC unroll 4
    for (std::uint32_t e = 0; e < at_once; ++e) masks[e] = Vector(to_go == e);
#pragma GCC unroll 8
    for (std::size_t j = 0; j < vectors; ++j) {
      Vector kept[at_once];
#pragma GCC unroll 4
      for (std::uint32_t e = 0; e < at_once; ++e) {
        std::memcpy(&kept[e], table + e * Count + std::min(words * j, Count - words), sizeof(Vector));
        kept[e] &= masks[e];
      }
      // The terms share no bit, so a sum is their union. A compiler cannot put it into one chain with that.
      found[j] += (kept[0] | kept[1]) | (kept[2] | kept[3]);
    }
  }
#pragma GCC unroll 8
  for (std::size_t j = 0; j < vectors; ++j)
    std::memcpy(out + std::min(words * j, Count - words), &found[j], sizeof(Vector));
}

#ifdef __x86_64__
using Eighths [[gnu::vector_size(32)]] = std::uint32_t;

template <std::size_t Count>
[[gnu::target("avx2")]] void scan_by_avx2(Word* out, const Word* table, std::size_t entries,
                                          std::uint32_t index) {
  scan_by_vectors<Count, Eighths>(out, table, entries, index);
}
#endif

/// For entries of so many words, four or more.
template <std::size_t Count>
WordScan* word_scan_for([[maybe_unused]] Backend backend) {
#ifdef __x86_64__
  if (backend != Backend::portable) return scan_by_avx2<Count>;
#endif
  return [](Word* out, const Word* table, std::size_t entries, std::uint32_t index) {
    scan_by_vectors<Count, portable::word_scan::Quarters>(out, table, entries, index);
  };
}

}  // namespace parcurve::detail
