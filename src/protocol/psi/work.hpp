#pragma once

#include <deque>

#include "protocol/psi/psi_file.hpp"
#include "support/cluster.hpp"

/// PSI's curve arithmetic, which a cluster can share. Each process makes the same work; the leader then runs
/// a step on it.
namespace parcurve::detail {

/// The first byte of a share. The answer to each item is a compressed point, or zeros if it is not valid.
enum class PsiOperation : std::uint8_t {
  /// The items are identifiers' digests. The others take points.
  mask,
  validate,
  remask,
  /// Divides by the key.
  unmask,
};

/// The key must outlive the work. Without one, it can only validate.
Cluster::Work psi_work(const Curve& curve, const PrivateKey* key, const Options& options);

struct SharedWork {
  /// The answers to items of `item_size` bytes each.
  Bytes apply(PsiOperation operation, ByteView items, std::size_t item_size) const;
  std::size_t batch_size() const { return cluster.batch_size(options); }

  Cluster& cluster;
  Cluster::Work work;
  Options options;
  /// Told how many more identifiers are done.
  std::function<void(std::size_t)> progress = [](std::size_t /*count*/) {};
};

/// Calls take(answers) for each batch of the file's points, and refuses a point that is not valid.
void map_points(const SharedWork& shared, PsiOperation operation, PsiReader& reader, const Sink& take);

/// A queue that grows without copying, and is wiped.
template <class T>
using SecretQueue = std::deque<T, WipingAllocator<T>>;

/// Sorts the items and drops the repeats.
template <class Items, class Less = std::less<>>
void sort_distinct(Cluster& cluster, Items& items, Less less = {}) {
  std::uint16_t comparisons = 0;
  const auto pulsing = [&](const auto& a, const auto& b) {
    if (++comparisons == 0) cluster.pulse();
    return less(a, b);
  };
  std::sort(items.begin(), items.end(), pulsing);
  items.erase(std::unique(items.begin(), items.end(), std::not_fn(pulsing)), items.end());
}

}  // namespace parcurve::detail
