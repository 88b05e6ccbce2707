#pragma once

#include "engine/multiply/prepared_tables.hpp"
#include "parcurve/batch.hpp"

namespace parcurve::detail {

/// Scalars in their curve's encoding, back to back. One that has failed is zeros, or any other valid scalar.
struct ScalarRecords {
  ScalarRecords(std::size_t count, std::size_t size_each)
      : size(size_each), bytes(count * size), statuses(count) {}

  std::span<std::uint8_t> at(std::size_t first, std::size_t count = 1) {
    return std::span(bytes).subspan(first * size, count * size);
  }

  std::size_t size;
  Bytes bytes;
  std::vector<Status> statuses;
};

/// The library's own way into the batches.
struct BatchAccess {
  static PointBatch make(const Curve& curve, PointBlock points) {
    const auto storage = std::make_shared<const PointBlock>(std::move(points));
    return {curve, storage, std::span(storage->statuses).first(storage->size)};
  }
  static ScalarBatch make(const Curve& curve, ScalarRecords scalars) {
    const auto storage = std::make_shared<const ScalarRecords>(std::move(scalars));
    return {curve, storage, storage->statuses};
  }

  static DecodedPoints points(const PointBatch& p) {
    return {static_cast<const PointBlock*>(p.storage_.get()), p.first_, p.size() == 1};
  }
  static ByteView bytes(const ScalarBatch& k) {
    const auto& records = *static_cast<const ScalarRecords*>(k.storage_.get());
    return ByteView(records.bytes).subspan(k.first_ * records.size, k.size() * records.size);
  }
  static const PreparedTables& tables(const PreparedPoint& p) {
    return *static_cast<const PreparedTables*>(p.tables_.get());
  }

  /// The batch must outlive the input.
  static PointInput input(const PointBatch& p, Accept accept = Accept::any) {
    return {.accept = accept, .decoded = points(p)};
  }
  static ScalarInput input(const ScalarBatch& k) {
    return {records_of(bytes(k), k.curve().scalar_size()), k.size() == 1, k.statuses_.data()};
  }
};

/// ScalarBatch::decode, but it takes all that a Request does, even the order and above. The batch is only for
/// multiplying points by.
ScalarBatch decode_unreduced(const Curve& curve, ByteStrings scalars);

/// The bytes of every item, in the options' format. The statuses are left out.
ScalarRecords encode_all(const ScalarBatch& k, const Options& options);

/// The same points on Curve::weierstrass(), where keys are.
PointBatch in_weierstrass_form(const PointBatch& p, const Options& options);

/// Called every few hundredths of a second, on the caller's thread. It may throw, to end the work.
using Pulse = std::function<void()>;

/// `sum` and small_log_vartime, for a caller that must be able to interrupt them. Null groups give one total.
ScalarBatch totals(const ScalarBatch& a, const Groups* groups, const Options& options, const Pulse& pulse);
PointBatch totals(const PointBatch& p, const Groups* groups, const Options& options, const Pulse& pulse);
std::vector<SmallLog> small_logs_vartime(const PointBatch& p, std::uint64_t bound, const Options& options,
                                         const Pulse& pulse);

/// Throws std::invalid_argument unless the two have the same points and scalars.
void require_one_curve(const Curve& a, const Curve& b);
/// Throws std::invalid_argument if the points have none. An engine refuses too, but an empty batch reaches
/// none.
void require_y(const Curve& curve);
/// The size of the answer to two batches. Throws std::invalid_argument if they do not pair.
std::size_t common_size(std::size_t a, std::size_t b);

std::size_t paired_size(const auto& first, const auto&... others) {
  std::size_t size = first.size();
  (require_one_curve(first.curve(), others.curve()), ...);
  ((size = common_size(size, others.size())), ...);
  return size;
}

/// The size of the answer to k P.
inline std::size_t size_of_product(const ScalarBatch& k, const PointsOrPrepared& p) {
  if (const auto* const points = std::get_if<PointBatch>(&p)) return paired_size(k, *points);
  require_one_curve(k.curve(), std::get<PreparedPoint>(p).curve());
  return k.size();
}

/// The items in all the batches, which must be at least one, of one curve.
template <class Batch>
std::size_t joined_size(const std::vector<Batch>& batches) {
  if (batches.empty()) throw std::invalid_argument("there is no batch to join");
  std::size_t size = 0;
  for (const Batch& batch : batches) {
    require_one_curve(batches[0].curve(), batch.curve());
    size += batch.size();
  }
  return size;
}

/// Which of a batch's items pairs with item i of the answer.
std::size_t paired_item(const auto& batch, std::size_t i) { return batch.size() == 1 ? 0 : i; }

}  // namespace parcurve::detail
