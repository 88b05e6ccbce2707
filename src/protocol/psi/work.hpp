#pragma once

#include <endian.h>

#include <bit>
#include <deque>

#include "parcurve/support/words.hpp"
#include "protocol/psi/psi_file.hpp"

/// PSI's curve arithmetic, in batches that a Dispatcher runs.
namespace parcurve::detail {

/// The answer to each item is its label and a compressed point, or zeros in the point's place if it is not
/// valid.
enum class PsiOperation : std::uint8_t {
  /// The items are identifiers' digests. The others take points.
  mask,
  validate,
  remask,
  /// Divides by the scalar.
  unmask,
};

/// The first bytes of a share.
struct PsiTask {
  PsiOperation operation;
  /// Each item starts with a label of this size.
  std::uint8_t label_size = 0;
  /// The scalar is the key itself, and not the one derived from it.
  bool raw_key = false;

  ByteView bytes() const { return {reinterpret_cast<const std::uint8_t*>(this), sizeof *this}; }
};

class PsiWork {
 public:
  /// The key must outlive this. Without one, it can only validate.
  PsiWork(const Curve& curve, const PrivateKey* key, const Options& options);
  PsiWork(const PsiWork&) = delete;
  PsiWork& operator=(const PsiWork&) = delete;

  /// The answers to items of `item_size` bytes each.
  Bytes apply(const PsiTask& task, ByteView items, std::size_t item_size) const;
  std::size_t batch_size() const { return std::max<std::size_t>(dispatcher.batch_size(options_), 1); }

  Dispatcher& dispatcher;
  const Dispatcher::Work work;

 private:
  Options options_;
  std::size_t point_size_;
  Dispatcher in_this_process_;
};

/// Calls take(answers) for each batch of the file's records, and refuses a point that is not valid.
void map_points(const PsiWork& work, PsiOperation operation, bool raw_key, PsiReader& reader,
                const Sink& take);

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

}  // namespace parcurve::detail
