#pragma once

#include "engine/pipeline/curve_state.hpp"

namespace parcurve::test {

/// Enough requests for one thread to share their inversions, with some lanes left empty.
inline std::size_t affine_batch(const Curve& curve, Backend backend = Backend::automatic) {
  if (backend == Backend::gpu) return 130;
  const detail::Engine& engine = detail::CurveAccess::state(curve).engine(SIZE_MAX, backend);
  return std::max<std::size_t>(128, engine.facts().affine_from) + 2;
}

}  // namespace parcurve::test
