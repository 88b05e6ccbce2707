#pragma once

#include "engine/pipeline/curve_state.hpp"

namespace parcurve::detail {

/// What a curve and its Options come to: the engines, the chunk size and the threads. A call resolves its
/// options once, here, so no other code asks whether it runs on a device. The curve must outlive the target.
class Target {
 public:
  /// The defaults. A static program that uses only this constructor does not link the GPU back end.
  explicit Target(const Curve& on) : curve(CurveAccess::state(on)) {}
  /// Throws if the machine lacks the back end or the device, or if the device cannot take the curve.
  Target(const Curve& on, const Options& options);

  Target writing(PointFormat answers) const {
    Target other = *this;
    other.format = answers;
    return other;
  }

  /// The engine that is fastest for a chunk of this many requests.
  const Engine& engine(std::size_t requests) const {
    return device != nullptr ? *device : curve.engine(requests, backend);
  }

  const CurveState& curve;
  PointFormat format = PointFormat::compressed;
  /// As in Options.
  std::size_t threads = 0;
  /// The back end for whatever the CPU computes.
  Backend backend = Backend::automatic;
  /// The engine of the GPU back end, if that was chosen.
  const Engine* device = nullptr;
};

/// Target::backend alone, for arithmetic on scalars, which never needs a device.
inline Backend cpu_backend(const Options& options) {
  return options.backend == Backend::gpu ? Backend::automatic : options.backend;
}

}  // namespace parcurve::detail
