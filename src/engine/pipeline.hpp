#pragma once

#include <functional>

#include "engine/curve_state.hpp"

/// The one way from bytes to bytes. The pipeline cuts a batch into chunks for the threads and, for each,
/// decodes, validates, computes, encodes and wipes. A caller says only what to read and what to compute.
namespace parcurve::detail {

using BytesAt = std::function<ByteView(std::size_t request)>;

/// Records of one size, back to back. They must outlive the result.
inline BytesAt records_of(ByteView bytes, std::size_t size) {
  return [=](std::size_t i) { return bytes.subspan(i * size, size); };
}
inline BytesAt always(ByteView bytes) {
  return [=](std::size_t /*request*/) { return bytes; };
}

enum class Accept {
  /// Any point of the curve.
  any,
  /// Finite points of the generator's subgroup.
  peers,
};

struct PointInput {
  BytesAt at;
  Accept accept = Accept::any;
};

struct ScalarInput {
  /// Empty if the job has no scalars.
  BytesAt at{};
  /// One scalar serves every request, and is recoded once.
  bool shared = false;
};

/// The requests from `first` on, decoded and validated, with the engine that is fastest for so many.
struct Chunk {
  const CurveState& curve;
  const Engine& engine;
  std::size_t first;
  std::size_t size;
  /// A block for each PointInput. A failed point is infinity there.
  std::vector<PointBlock> points{};
  std::vector<Scalar> scalars{};

  /// Multiplies the first block by the scalars.
  void multiply() { engine.multiply(points[0], Scalars(scalars)); }
  PointBlock times_generator(const Scalars& k) const;
};

struct BatchJob {
  std::size_t size;
  std::vector<PointInput> points{};
  ScalarInput scalars{};
  /// Leaves the answers in the chunk's first block, which it makes if the job reads no points. Several
  /// threads call it at once. If it is empty, the answers are the points that were read.
  std::function<void(Chunk&)> compute{};
  /// `compute` spreads a chunk over threads itself, so it gets whole ones, on the calling thread.
  bool has_own_threads = false;
};

/// A request's status is the first failure among its inputs, or else its answer's. Of the options, the
/// format, the threads and the back end count.
Results run_batch(const Curve& curve, const BatchJob& job, const Options& options = {});

/// k G for each of the scalars, which are back to back.
Results multiply_generator(const Curve& curve, ByteView scalars, const Options& options);

/// The only result's point. Throws RequestError if it failed.
Bytes only_point(const Results& results);

}  // namespace parcurve::detail
