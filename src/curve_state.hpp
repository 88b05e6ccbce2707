#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/sec1.hpp"

namespace parcurve::detail {

/// What a Curve shares among its copies. Nothing in it changes after construction.
class CurveState {
 public:
  explicit CurveState(CurveParameters curve);

  /// The engine that is fastest for this many requests.
  const Engine& engine(std::size_t requests = 1, Backend backend = Backend::automatic) const;
  /// How many of a batch's last requests are better run apart than in mostly empty lanes.
  static std::size_t stragglers(std::size_t requests);

  /// A block of the one point, validated. Throws RequestError.
  PointBlock read(ByteView point) const;
  Bytes write(PointBlock& block, PointFormat format) const;

  CurveParameters parameters;
  Sec1Codec codec;
  std::size_t scalar_size;
  Bytes generator;

 private:
  std::unique_ptr<const Engine> words_;
  std::unique_ptr<const Engine> lanes_;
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
  static void write(const Sec1Codec& codec, PointBlock& block, PointFormat format, Results& results,
                    std::size_t first);
};

}  // namespace parcurve::detail
