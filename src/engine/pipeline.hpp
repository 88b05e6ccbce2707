#pragma once

#include <functional>

#include "engine/curve_state.hpp"

namespace parcurve::detail {

/// Many multiplications, from bytes to bytes.
struct Batch {
  enum class Points {
    /// Any point of the curve.
    any,
    /// Finite points of the generator's subgroup.
    peers,
    /// Every point is the generator.
    generator,
  };

  std::size_t size;
  std::function<Request(std::size_t)> request;
  bool one_scalar = false;
  Points points = Points::any;
};

Results run_batch(const Curve& curve, const Batch& batch, const Options& options);

/// The only result's point. Throws RequestError if it failed.
Bytes only_point(const Results& results);

/// Calls work(first, size, engine) for chunks that cover [0, count), on the options' threads, each with the
/// engine that is fastest for it. The stack is wiped after each.
void for_each_block(const CurveState& curve, std::size_t count, const Options& options,
                    const std::function<void(std::size_t, std::size_t, const Engine&)>& work);

/// Overwrites the stack that arithmetic has just used.
void wipe_stack();

}  // namespace parcurve::detail
