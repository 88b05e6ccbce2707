#pragma once

#include <optional>

#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

/// A secret random point for Engine's sums, or nothing if there are too few requests to repay it.
std::optional<PointBlock> blind_for(const Curve& curve, std::size_t requests, const Options& options);

/// A sum of products that arrive a batch at a time. Of the options, public_scalars counts too.
class RunningSum {
 public:
  struct Failure {
    std::size_t request;
    Status status;
  };

  /// Throws std::invalid_argument if the curve's points cannot be added.
  RunningSum(const Curve& curve, const Options& options);

  /// The job has points and scalars. If a request fails, this gives the first, and the sum is of no more use.
  std::optional<Failure> add(BatchJob job);

  /// The sum so far, for `add_exported` in another process.
  Bytes exported() const;
  void add_exported(ByteView sum);

  /// One point.
  PointBlock total() const;

 private:
  /// Adds these subtotals to the sum.
  void gather(std::span<const PointBlock> subtotals);

  Curve curve_;
  Options options_;
  /// One subtotal, in Engine's sense.
  PointBlock sum_;
};

}  // namespace parcurve::detail
