#pragma once

#include <vector>

#include "parcurve/curve.hpp"
#include "support/threads.hpp"

namespace parcurve::detail {

/// The processes that share a command's arithmetic. The leader does all input and output, so the result
/// cannot depend on how many there are. This class is the cluster of one; parcurve-mpi derives from it.
class Cluster {
 public:
  /// Turns one share of a batch into its answers. Every process has the same.
  using Work = std::function<Bytes(ByteView)>;

  virtual ~Cluster() = default;

  virtual std::size_t size() const { return 1; }
  /// Every process calls this first. A follower does shares until the leader is done, then gets true. The
  /// terms are lines of "what: value"; if a follower's differ from the leader's, it throws before any work
  /// starts.
  virtual bool follow(const std::string& /*terms*/, const Work& /*work*/) { return false; }

  /// The answers to `count` items, joined in order. `share(first, size)` gives some of the items as bytes.
  template <class Share>
  Bytes map(std::size_t count, const Share& share, const Work& work) {
    std::vector<Bytes> shares(size());
    for (std::size_t i = 0; i < size(); ++i)
      shares[i] = share(count * i / size(), count * (i + 1) / size() - count * i / size());
    return run(shares, work);
  }

  /// How many items to gather for one map.
  virtual std::size_t batch_size(const Options& options) const {
    const std::size_t shares = available_threads(options.threads) * (options.backend == Backend::gpu ? 8 : 1);
    return 8192 * size() * std::min<std::size_t>(shares, 64);
  }

  /// The leader calls it often during long steps of its own. It may throw, to stop the job.
  virtual void pulse() {}

 protected:
  virtual Bytes run(const std::vector<Bytes>& shares, const Work& work) { return work(shares[0]); }
};

}  // namespace parcurve::detail
