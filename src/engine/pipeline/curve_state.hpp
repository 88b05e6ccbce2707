#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "engine/encoding/codec.hpp"
#include "engine/pipeline/engine_set.hpp"

namespace parcurve::detail {

/// What a Curve shares among its copies. Any number of threads may use it at once.
class CurveState {
 public:
  explicit CurveState(CurveParameters curve);

  /// The engine that is fastest for this many requests.
  const Engine& engine(std::size_t requests = 1, Backend backend = Backend::automatic) const;
  /// About how many requests a chunk has: enough to make the inversion that they share at each step cheap,
  /// and few enough for the caches.
  std::size_t chunk_limit(const BackendRow& row = row_of(Backend::portable)) const;
  /// How many of a batch's last requests are better run apart than in mostly empty lanes.
  std::size_t stragglers(std::size_t requests, Backend backend) const;

  /// The same group on a short Weierstrass curve, or nothing if this curve is its own such form.
  const std::optional<Curve>& weierstrass() const;
  /// Whether the generator's order is an odd prime.
  bool has_prime_order() const;

  /// As detail::is_weak.
  bool is_weak() const;
  /// Arithmetic modulo the order on a resolved back end: what `make` gave at the first call.
  const std::shared_ptr<const ColumnField>& order_columns(
      Backend backend, std::shared_ptr<const ColumnField> (*make)(const mpz_class& order, Backend)) const;

  /// Throws std::invalid_argument if the curve lacks the format.
  const Codec& codec_for(PointFormat format) const;
  /// The map for hashing to the curve: the codec's own, or else what `make` gave when it first succeeded.
  const UniformMap& hashing_map(const std::function<UniformMap()>& make) const;

  CurveParameters parameters;
  std::unique_ptr<const Codec> codec;
  PointBlock decoded_generator;
  Bytes generator;
  EngineSet engines{parameters};

 private:
  std::unique_ptr<const Codec> x_codec_;
  std::unique_ptr<const Codec> rfc8032_codec_;
  mutable std::mutex hashing_map_guard_;
  mutable std::optional<UniformMap> hashing_map_;
  mutable std::once_flag weierstrass_built_;
  mutable std::optional<Curve> weierstrass_;
  mutable std::once_flag order_tested_;
  mutable bool prime_order_ = false;
  mutable std::once_flag strength_tested_;
  mutable bool weak_ = false;
  mutable std::array<std::once_flag, backends.size()> order_columns_built_;
  mutable std::array<std::shared_ptr<const ColumnField>, backends.size()> order_columns_;
};

/// The library's own way into Curve and Results.
struct CurveAccess {
  /// The parameters must be known to be valid.
  static Curve make(CurveParameters parameters) {
    return Curve(std::make_shared<const CurveState>(std::move(parameters)));
  }
  static const CurveState& state(const Curve& curve) { return *curve.state_; }

  static Results make_results(std::size_t count, std::size_t stride);
  /// Writes the block's points and statuses as the results from `first` on.
  static void write(const Codec& codec, PointBlock& block, PointFormat format, Results& results,
                    std::size_t first);
  /// Gives a result that has failed another status.
  static void set_cause(Results& results, std::size_t i, Status cause) { results.statuses_[i] = cause; }
  /// Every point at its full length, back to back. Infinity and a failed request are zeros.
  static Bytes records(Results results) { return std::move(results.bytes_); }
};

inline const Codec& codec_of(const Curve& curve) { return *CurveAccess::state(curve).codec; }

}  // namespace parcurve::detail
