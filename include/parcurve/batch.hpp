#pragma once

#include <variant>

#include "parcurve/curve.hpp"
#include "parcurve/support/byte_strings.hpp"

/// Points and scalars as values, many at a time, on the tuned path. docs/batches.md has examples.
///
/// - Each item has a status. One that has failed makes whatever is computed from it fail alike, and disturbs
///   no other.
/// - An operation pairs the items of its batches in order. A batch of one item pairs with all the others.
/// - Other sizes that differ, batches of two curves, and an operation that the curve lacks throw
///   std::invalid_argument. An index out of range throws std::out_of_range.
/// - Values are secret: unless a comment says otherwise, no branch or address depends on one. Statuses are
///   public.
/// - Of the options, the threads and the back end count, and whatever else a comment names.
namespace parcurve {

class PrivateKey;  // in parcurve/protocol/keys.hpp
class PublicKey;

namespace detail {

struct BatchAccess;

/// A run of items in storage that never changes, so copies and slices are cheap and any number of threads may
/// use one at once. The storage is wiped when the last of them is released.
template <class Batch>
class BatchOf {
 public:
  // With no move, none is ever left empty.
  BatchOf(const BatchOf&) = default;
  BatchOf& operator=(const BatchOf&) = default;

  const Curve& curve() const { return curve_; }
  std::size_t size() const { return statuses_.size(); }
  /// Whether item i is ok, or why not.
  Status status(std::size_t i) const { return statuses_[checked(i, 1)]; }
  /// Whether no item has failed.
  bool ok() const {
    return std::all_of(statuses_.begin(), statuses_.end(),
                       [](Status status) { return status == Status::ok; });
  }

  /// A batch of that one item.
  Batch operator[](std::size_t i) const { return slice(i, 1); }
  /// `count` items, from `first` on.
  Batch slice(std::size_t first, std::size_t count) const {
    Batch part = static_cast<const Batch&>(*this);
    part.first_ += checked(first, count);
    part.statuses_ = statuses_.subspan(first, count);
    return part;
  }

 private:
  friend Batch;
  friend BatchAccess;
  BatchOf(Curve curve, std::shared_ptr<const void> storage, std::span<const Status> statuses)
      : curve_(std::move(curve)), storage_(std::move(storage)), statuses_(statuses) {}

  std::size_t checked(std::size_t first, std::size_t count) const {
    if (first > size() || count > size() - first) throw std::out_of_range("the batch has no such item");
    return first;
  }

  Curve curve_;
  std::shared_ptr<const void> storage_;
  std::span<const Status> statuses_;
  std::size_t first_ = 0;
};

}  // namespace detail

/// Numbers modulo the generator's order, which must be an odd prime for all but `decode`, `join` and `equal`.
/// Their bytes are big-endian. On ristretto255, and with the options' format PointFormat::rfc8032, they are
/// little-endian and as long as a point. On x25519 and x448 they are RFC 7748's
/// strings, which have no arithmetic.
class PARCURVE_API ScalarBatch : public detail::BatchOf<ScalarBatch> {
 public:
  /// A key's scalar, on the key's curve. So a key can be given wherever scalars are taken.
  ScalarBatch(const PrivateKey& key);  // NOLINT(google-explicit-constructor)
  /// The scalars of keys that are on this curve, in any of its forms. An Ed25519 key is a seed, and is
  /// refused.
  static ScalarBatch of(const Curve& curve, std::span<const PrivateKey> keys);
  /// Integers of either sign, modulo the order.
  static ScalarBatch of(const Curve& curve, std::span<const std::int64_t> numbers,
                        const Options& options = {});
  /// Each is as in a Request, and must be below the order.
  static ScalarBatch decode(const Curve& curve, ByteStrings scalars, const Options& options = {});
  /// Numbers of up to 4,096 bytes, modulo the order.
  static ScalarBatch reduce(const Curve& curve, ByteStrings numbers, const Options& options = {});
  /// Uniform and not zero, from the system's random source.
  static ScalarBatch random(const Curve& curve, std::size_t count);
  /// RFC 9380's hash_to_field, modulo the order: RFC 9497's HashToScalar. `domain` must not be empty.
  static ScalarBatch hash(const Curve& curve, ByteView domain, ByteStrings messages,
                          const Options& options = {});
  /// The items of at least one batch, in order.
  static ScalarBatch join(const std::vector<ScalarBatch>& batches);

  /// One item, in Curve::scalar_size() bytes unless the format says otherwise. Throws RequestError if it has
  /// failed.
  Bytes encode(std::size_t i, const Options& options = {}) const;

 private:
  using BatchOf::BatchOf;
};

/// Valid points, which stay decoded.
class PARCURVE_API PointBatch : public detail::BatchOf<PointBatch> {
 public:
  /// A key's point, on the key's curve. So a key can be given wherever points are taken.
  PointBatch(const PublicKey& key);  // NOLINT(google-explicit-constructor)
  /// The points of keys that are on this curve, in any of its forms.
  static PointBatch of(const Curve& curve, std::span<const PublicKey> keys, const Options& options = {});
  /// Validates public encodings in the options' format. Either SEC 1 format reads both, and PointFormat::x
  /// gives the finite point whose SEC 1 prefix is 02, as BIP-340 does.
  static PointBatch decode(const Curve& curve, ByteStrings points, const Options& options = {});
  /// The points of hash_to_curve.
  static PointBatch hash(const Curve& curve, ByteView domain, ByteStrings messages,
                         const Options& options = {});
  /// On ristretto255 only: RFC 9496's map from 64 uniform bytes, such as a SHA-512 digest. Another length
  /// fails.
  static PointBatch from_uniform(const Curve& curve, ByteStrings uniform, const Options& options = {});
  /// The items of at least one batch, in order.
  static PointBatch join(const std::vector<PointBatch>& batches);

  /// In the options' format.
  Results encode(const Options& options = {}) const;

 private:
  using BatchOf::BatchOf;
};

/// A point with tables that make its products two to eight times as fast, or less on a Koblitz curve. They
/// are built when first needed, in the time of 10 to 20 single products. Copies share them, and any number of
/// threads may use one at once.
class PARCURVE_API PreparedPoint {
 public:
  /// The batch has one item. Throws RequestError if that has failed.
  explicit PreparedPoint(const PointBatch& point);
  PreparedPoint(const PreparedPoint&) = default;
  PreparedPoint& operator=(const PreparedPoint&) = default;

  const Curve& curve() const { return curve_; }

 private:
  friend detail::BatchAccess;
  Curve curve_;
  std::shared_ptr<const void> tables_;
};

using PointsOrPrepared = std::variant<PointBatch, PreparedPoint>;

/// Which total each item of a batch goes to. The numbers are public.
struct Groups {
  /// One for each item, in any order. A number that is not below `count` throws std::out_of_range.
  std::span<const std::size_t> numbers;
  std::size_t count;
};

PARCURVE_API ScalarBatch add(const ScalarBatch& a, const ScalarBatch& b, const Options& options = {});
PARCURVE_API ScalarBatch subtract(const ScalarBatch& a, const ScalarBatch& b, const Options& options = {});
PARCURVE_API ScalarBatch multiply(const ScalarBatch& a, const ScalarBatch& b, const Options& options = {});
PARCURVE_API ScalarBatch negate(const ScalarBatch& a, const Options& options = {});
/// Zero fails.
PARCURVE_API ScalarBatch invert(const ScalarBatch& a, const Options& options = {});
/// One item: the total, or the first failure.
PARCURVE_API ScalarBatch sum(const ScalarBatch& a, const Options& options = {});
/// The same for each group. One with no items gives zero.
PARCURVE_API ScalarBatch sum(const ScalarBatch& a, const Groups& groups, const Options& options = {});
/// One item: the sum of all a b, or the first failure.
PARCURVE_API ScalarBatch sum_of_products(const ScalarBatch& a, const ScalarBatch& b,
                                         const Options& options = {});
/// The verdicts are public. An item that has failed equals nothing.
PARCURVE_API std::vector<bool> equal(const ScalarBatch& a, const ScalarBatch& b);

PARCURVE_API PointBatch add(const PointBatch& p, const PointBatch& q, const Options& options = {});
PARCURVE_API PointBatch subtract(const PointBatch& p, const PointBatch& q, const Options& options = {});
PARCURVE_API PointBatch negate(const PointBatch& p, const Options& options = {});
PARCURVE_API PointBatch twice(const PointBatch& p, const Options& options = {});
/// One item: the total, or the first failure.
PARCURVE_API PointBatch sum(const PointBatch& p, const Options& options = {});
/// The same for each group. One with no items gives infinity.
PARCURVE_API PointBatch sum(const PointBatch& p, const Groups& groups, const Options& options = {});
/// The verdicts are public. An item that has failed equals nothing.
PARCURVE_API std::vector<bool> equal(const PointBatch& p, const PointBatch& q, const Options& options = {});
/// Fails infinity and the points outside the generator's subgroup, as a protocol must for a peer's.
PARCURVE_API PointBatch require_subgroup(const PointBatch& p, const Options& options = {});

/// One point with many scalars is prepared for the call, here and in multiply_add.
PARCURVE_API PointBatch multiply(const ScalarBatch& k, const PointBatch& p, const Options& options = {});
PARCURVE_API PointBatch multiply(const ScalarBatch& k, const PreparedPoint& p, const Options& options = {});
PARCURVE_API PointBatch multiply_generator(const ScalarBatch& k, const Options& options = {});
/// a P + b Q.
PARCURVE_API PointBatch multiply_add(const ScalarBatch& a, const PointBatch& p, const ScalarBatch& b,
                                     const PointBatch& q, const Options& options = {});
PARCURVE_API PointBatch multiply_add(const ScalarBatch& a, const PointsOrPrepared& p, const ScalarBatch& b,
                                     const PointsOrPrepared& q, const Options& options = {});
/// One item: the sum of all k P, or the first failure. With Options::public_scalars it is several times as
/// fast, and its time depends on the scalars and on the points.
PARCURVE_API PointBatch sum_of_products(const ScalarBatch& k, const PointBatch& p,
                                        const Options& options = {});

struct SmallLog {
  /// Status::no_small_log if there is none, or else the point's own.
  Status status;
  std::uint64_t value;
};
inline constexpr std::uint64_t max_small_log_bound = std::uint64_t{1} << 48;

/// For each point, the v below the bound with v G equal to it. The time shows v, and grows with the square
/// root of the bound, which is from 1 to max_small_log_bound. The order must be an odd prime.
PARCURVE_API std::vector<SmallLog> small_log_vartime(const PointBatch& p, std::uint64_t bound,
                                                     const Options& options = {});

// The operators are add, subtract, negate and multiply, with the default options.

inline ScalarBatch operator+(const ScalarBatch& a, const ScalarBatch& b) { return add(a, b); }
inline ScalarBatch operator-(const ScalarBatch& a, const ScalarBatch& b) { return subtract(a, b); }
inline ScalarBatch operator-(const ScalarBatch& a) { return negate(a); }
inline ScalarBatch operator*(const ScalarBatch& a, const ScalarBatch& b) { return multiply(a, b); }
inline PointBatch operator+(const PointBatch& p, const PointBatch& q) { return add(p, q); }
inline PointBatch operator-(const PointBatch& p, const PointBatch& q) { return subtract(p, q); }
inline PointBatch operator-(const PointBatch& p) { return negate(p); }
inline PointBatch operator*(const ScalarBatch& k, const PointBatch& p) { return multiply(k, p); }
inline PointBatch operator*(const ScalarBatch& k, const PreparedPoint& p) { return multiply(k, p); }

}  // namespace parcurve
