#pragma once

#include "parcurve/curve.hpp"
#include "parcurve/threads.hpp"

namespace parcurve {

/// Decides where, and in what portions, the arithmetic of a long job runs. Name one in Options::dispatcher.
/// This class runs it in the calling process. A derived one can show progress, stop the job by throwing, or
/// send shares of each batch to other machines. All input and output stay with the caller, so the result is
/// the same.
class PARCURVE_API Dispatcher {
 public:
  /// Gives `count` items of a batch, from `first` on, as a *share*: bytes that any process can work on.
  using Share = std::function<Bytes(std::size_t first, std::size_t count)>;
  /// Turns a share into its answers.
  using Work = std::function<Bytes(ByteView share)>;

  virtual ~Dispatcher() = default;

  /// How many items to gather for one batch.
  virtual std::size_t batch_size(const Options& options) const {
    const std::size_t shares = available_threads(options.threads) * (options.backend == Backend::gpu ? 8 : 1);
    return 8192 * std::min<std::size_t>(shares, 64);
  }

  /// The answers to a batch of `count` items, joined in order.
  virtual Bytes run(std::size_t count, const Share& share, const Work& work) { return work(share(0, count)); }

  /// Called after each batch with its size, and often during a long step between batches with 0.
  virtual void advance(std::size_t /*done*/) {}
};

}  // namespace parcurve
