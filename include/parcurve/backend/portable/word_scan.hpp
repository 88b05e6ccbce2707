#pragma once

#include <array>
#include <cstring>

#include "parcurve/support/words.hpp"

#define PARCURVE_TARGET
#define PARCURVE_UNROLL _Pragma("GCC unroll 8")

/// The table scan for one request, on the vectors of two words that every 64-bit architecture has.
namespace parcurve::detail::portable::word_scan {

using Pair [[gnu::vector_size(16)]] = Word;
using Quarters [[gnu::vector_size(16)]] = std::uint32_t;

/// It loads Count words.
template <std::size_t Count>
struct Vec {
  Pair v;

  static Vec all(std::uint32_t value) { return {Pair(Quarters{} + value)}; }
  static Vec load(const Word* from) {
    Pair pair{};
    std::memcpy(&pair, from, Count * sizeof(Word));
    return {pair};
  }
  Vec operator+(Vec b) const { return {v + b.v}; }
  Vec operator&(Vec b) const { return {v & b.v}; }
  Vec operator|(Vec b) const { return {v | b.v}; }
  Vec equals(Vec b) const { return {Pair(Quarters(v) == Quarters(b.v))}; }
};

#include "parcurve/backend/shared/scan.inl"

/// The first `words` words of one of the entries, which lie Capacity words apart.
template <std::size_t Capacity>
[[gnu::always_inline]] inline void scan(Word* out, std::size_t words, const Word* table, std::size_t entries,
                                        std::uint32_t index) {
  std::array<Vec<2>, Capacity / 2> pairs{};
  Vec<1> last{};
  scan_entries<0>(pairs.data(), std::min(divide_up(words, 2), Capacity / 2), table, 2, Capacity, entries,
                  Vec<2>::all(index), Vec<2>::all(1));
  if constexpr (Capacity % 2 == 1)
    scan_entries<1>(&last, 1, table + Capacity - 1, 1, Capacity, entries, Vec<1>::all(index), Vec<1>::all(1));
#pragma GCC unroll 16
  for (std::size_t i = 0; i < words; ++i) out[i] = i / 2 < pairs.size() ? pairs[i / 2].v[i % 2] : last.v[0];
}

}  // namespace parcurve::detail::portable::word_scan

#undef PARCURVE_TARGET
#undef PARCURVE_UNROLL
