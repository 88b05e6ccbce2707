// The masked scan of a table, for any vector. Each instruction set includes this file in its own namespace,
// after defining PARCURVE_TARGET and PARCURVE_UNROLL.

/// Finds the entry that a secret index names in each lane, and reads every entry whole to do so.
///
/// Vector j of entry e is at table[e stride + j step], for j below Count or, if that is 0, below `count`.
/// `found` comes zeroed. `unit` is what an index of 1 looks like, and `index.equals` gives a mask.
template <std::size_t Count, class V, class Stored>
PARCURVE_TARGET [[gnu::always_inline]] inline void scan_entries(V* found, std::size_t count,
                                                                const Stored* table, std::size_t step,
                                                                std::size_t stride, std::size_t entries,
                                                                V index, V unit) {
  const std::size_t n = Count != 0 ? Count : count;
  V entry = V::all(0);
  for (std::size_t e = 0; e < entries; ++e, table += stride, entry = entry + unit) {
    const V mask = index.equals(entry);
    PARCURVE_UNROLL
    for (std::size_t j = 0; j < n; ++j) {
      if constexpr (std::is_same_v<Stored, Word>) {
        found[j] = found[j] | (V::load(table + j * step) & mask);
      } else {
        found[j] = found[j] | (V::load(table[j * step]) & mask);
      }
    }
  }
}
