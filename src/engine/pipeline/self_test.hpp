#pragma once

#include "engine/engine.hpp"

namespace parcurve::detail {

/// Whether an engine decompresses and multiplies a few multiples of the generator as a trusted one does: in
/// every lane, in a small block and in one large enough for affine coordinates.
bool passes_self_test(const Engine& engine, const Engine& trusted, const CurveParameters& curve);

}  // namespace parcurve::detail
