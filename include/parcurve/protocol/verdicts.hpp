#pragma once

#include <algorithm>

#include "parcurve/curve.hpp"

namespace parcurve {

/// A verdict for each signature of a batch, in order.
///
/// The calls that give these pair their keys, messages and signatures in order, and one item pairs with all
/// the others. Other sizes that differ throw std::invalid_argument. Each verdict is the one that the item
/// gets alone, whatever else the batch holds. The input is public, and the time depends on it. Of the
/// Options, only the threads and the back end count.
class [[nodiscard]] Verdicts {
 public:
  explicit Verdicts(std::vector<Status> statuses) : statuses_(std::move(statuses)) {}

  std::size_t size() const { return statuses_.size(); }
  /// Whether signature i is valid.
  bool operator[](std::size_t i) const { return status(i) == Status::ok; }
  /// Why it is not. A fault of the key comes before one of the signature.
  Status status(std::size_t i) const { return statuses_.at(i); }
  /// Whether none is invalid.
  bool all() const {
    return std::ranges::all_of(statuses_, [](Status status) { return status == Status::ok; });
  }

 private:
  std::vector<Status> statuses_;
};

}  // namespace parcurve
