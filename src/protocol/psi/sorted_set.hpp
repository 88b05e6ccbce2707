#pragma once

#include <endian.h>

#include <array>
#include <bit>
#include <deque>
#include <numeric>

#include "parcurve/dispatcher.hpp"
#include "parcurve/support/words.hpp"

/// Sorting and finding the labels and fingerprints of set intersection.
namespace parcurve::detail {

/// A queue that grows without copying, and is wiped.
template <class T>
using SecretQueue = std::deque<T, WipingAllocator<T>>;

/// Labels and fingerprints as numbers, in the order of their bytes. Comparing those takes no call of memcmp.
inline DoubleWord rank_of(const std::array<std::uint8_t, 16>& bytes) {
  const auto [high, low] = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
  return DoubleWord{be64toh(high)} << 64 | be64toh(low);
}
inline constexpr auto by_rank = [](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); };

/// Sorts the items and drops the repeats.
template <class Items, class Less = decltype(by_rank)>
void sort_distinct(Dispatcher& dispatcher, Items& items, Less less = {}) {
  std::uint16_t comparisons = 0;
  const auto pulsing = [&](const auto& a, const auto& b) {
    if (++comparisons == 0) dispatcher.advance(0);
    return less(a, b);
  };
  std::sort(items.begin(), items.end(), pulsing);
  items.erase(std::unique(items.begin(), items.end(), std::not_fn(pulsing)), items.end());
}

/// Items in the order of their keys, in about a byte more than they take themselves. An item is a key, or has
/// one as its `label`. Keys are spread evenly, so their first bits say where they lie, and sorting and
/// finding need almost no comparison. Keys that were crafted to lie together cost only what comparisons
/// would.
template <class Item>
class SortedSet {
 public:
  using Key = std::array<std::uint8_t, 16>;

  void add(const Item& item) {
    if (shards_.size() == 1 && shards_[0].items.size() == most_in_one_shard) split();
    shards_[shard_of(key_of(item))].items.push_back(item);
  }

  /// Sorts the items and drops the repeats. It comes after the last `add`, and before the calls below.
  void seal(Dispatcher& dispatcher) {
    SecretVector<Item> sorted;
    for (Shard& shard : shards_) {
      dispatcher.advance(0);
      if (!shard.items.empty()) shard.sort(sorted);
      size_ += shard.items.size();
    }
  }

  std::size_t size() const { return size_; }

  /// Starts to fetch what `find` will need. For many keys at once, the waits for memory then overlap.
  void prefetch(const Key& key) const {
    const Shard& shard = shards_[shard_of(key)];
    if (shard.items.empty()) return;
    const std::size_t first = shard.starts[shard.bucket_of(rank_of(key))];
    for (const std::size_t i : {first, first + items_in_a_bucket})
      __builtin_prefetch(&shard.items[std::min(i, shard.items.size() - 1)]);
    // GCC would otherwise see a function with no effect, and drop its calls.
    asm volatile("");
  }

  /// Null if there is none.
  Item* find(const Key& key) {
    Shard& shard = shards_[shard_of(key)];
    if (shard.starts.empty()) return nullptr;
    const DoubleWord wanted = rank_of(key);
    const std::size_t bucket = shard.bucket_of(wanted);
    std::size_t first = shard.starts[bucket];
    std::size_t end = shard.starts[bucket + 1];
    while (end - first > 2 * items_in_a_bucket) {
      const std::size_t middle = first + (end - first) / 2;
      (rank(shard.items[middle]) <= wanted ? first : end) = middle;
    }
    for (auto item = shard.items.begin() + static_cast<std::ptrdiff_t>(first); first < end; ++first, ++item) {
      if (rank(*item) == wanted) return &*item;
    }
    return nullptr;
  }

  /// Calls take(item) for each in order, and releases them.
  template <class Take>
  void drain(const Take& take) {
    for (Shard& shard : shards_) {
      for (shard.starts = {}; !shard.items.empty(); shard.items.pop_front()) take(shard.items.front());
    }
  }

 private:
  static constexpr std::size_t items_in_a_bucket = 4;
  static constexpr std::size_t most_in_one_shard = 4096;

  static const Key& key_of(const Item& item) {
    if constexpr (std::is_same_v<Item, Key>) {
      return item;
    } else {
      return item.label;
    }
  }
  static DoubleWord rank(const Item& item) { return rank_of(key_of(item)); }

  std::size_t shard_of(const Key& key) const { return key[0] & (shards_.size() - 1); }

  /// A large set has a shard for each first byte, which is then sorted within the cache.
  void split() {
    std::vector<Shard> shards(256);
    for (Shard& shard : shards) shard.shared_bits = 8;
    for (const Item& item : shards_[0].items) shards[key_of(item)[0]].items.push_back(item);
    shards_.swap(shards);
  }

  struct Shard {
    /// The first 32 bits that the keys do not share, scaled to the buckets.
    std::size_t bucket_of(DoubleWord rank) const {
      const std::uint64_t bits = static_cast<std::uint64_t>(rank >> 64) << shared_bits >> 32;
      return static_cast<std::size_t>(bits * (starts.size() - 1) >> 32);
    }

    /// Counts the items in each of so many places, and leaves where each place ends.
    void count(std::size_t places) {
      starts.assign(places + 1, 0);
      for (const Item& item : items) ++starts[bucket_of(rank(item))];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
    }

    void sort(SecretVector<Item>& sorted) {
      if (items.size() > INT32_MAX) throw std::length_error("the set is too large");
      const auto less = [](const Item& a, const Item& b) { return rank(a) < rank(b); };
      // With so many places, few items share one.
      count(2 * items.size());
      sorted.resize(items.size());
      for (const Item& item : items) sorted[--starts[bucket_of(rank(item))]] = item;
      for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (!less(sorted[i], sorted[i - 1])) continue;
        const std::size_t place = bucket_of(rank(sorted[i]));
        std::sort(sorted.begin() + starts[place], sorted.begin() + starts[place + 1], less);
      }
      items.assign(sorted.begin(), std::unique(sorted.begin(), sorted.end(), std::not_fn(less)));
      starts = SecretVector<std::uint32_t>();
      count(items.size() / items_in_a_bucket + 1);
      std::shift_right(starts.begin(), starts.end(), 1);
      starts[0] = 0;
    }

    unsigned shared_bits = 0;
    SecretQueue<Item> items;
    /// Where each bucket starts among the items, and last where they end.
    SecretVector<std::uint32_t> starts;
  };

  std::vector<Shard> shards_ = std::vector<Shard>(1);
  std::size_t size_ = 0;
};

}  // namespace parcurve::detail
