#pragma once

#include "parcurve/batch.hpp"

/// For a program that streams encoded requests, as `parcurve mul` does: products with a choice of how points
/// are read, and a sum that grows a batch at a time.
namespace parcurve {

/// Requests as two lists, which must outlive the call.
struct EncodedRequests {
  /// One for each point, or one for them all. Each is as in a Request.
  ByteStrings scalars;
  ByteStrings points;
  /// How the points are written, as for PointBatch::decode.
  PointFormat format = PointFormat::compressed;
  /// Fails infinity and the points outside the generator's subgroup. Set it if a scalar is a long-lived key,
  /// since the product of such a point would tell the key's low bits.
  bool require_subgroup = false;
};

/// As Curve::multiply. Throws std::invalid_argument if the two lists do not pair.
PARCURVE_API Results multiply(const Curve& curve, const EncodedRequests& requests,
                              const Options& options = {});

/// Why a request failed, as describe(status) says. If its point has a shape that other tools write, such as x
/// and y with no prefix, this also says what to change.
PARCURVE_API std::string_view describe(Status status, const Curve& curve, PointFormat format,
                                       std::size_t point_size);

/// How many requests one thread computes at a time. A smaller batch is slower for each request.
PARCURVE_API std::size_t chunk_size(const Curve& curve, const Options& options = {});

/// A sum of products that arrive a batch at a time. The options count as they do for sum_of_products.
class PARCURVE_API RunningSum {
 public:
  struct Failure {
    std::size_t request;
    Status status;
  };

  /// Throws std::invalid_argument if the curve's points cannot be added.
  explicit RunningSum(const Curve& curve, const Options& options = {});
  RunningSum(const RunningSum&) = delete;
  RunningSum& operator=(const RunningSum&) = delete;
  ~RunningSum();

  /// Adds each product. If a request fails, these give the first that does, and the total then fails too.
  std::optional<Failure> add(const EncodedRequests& requests);
  std::optional<Failure> add(const ScalarBatch& k, const PointBatch& p);

  /// The sum so far, as secret bytes that `merge` adds to a sum on the same curve, perhaps in another
  /// process. They are not a point's encoding. If they hold no point of this curve, `merge` throws
  /// std::invalid_argument and leaves the sum as it was. Any other point passes, so they need a link that can
  /// be trusted.
  Bytes exported() const;
  void merge(ByteView exported);

  /// A batch of one item.
  PointBatch total() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace parcurve
