#pragma once

#include <functional>

#include "engine/pipeline/target.hpp"

/// The pipeline, which every batch goes through. It cuts the batch into *chunks* that about fit the CPU's
/// cache, and the threads take those in turn. For each chunk it decodes and validates the inputs, computes,
/// encodes the answers and wipes the stack. A caller fills in a BatchJob, which says only what to read and
/// what to compute.
namespace parcurve::detail {

/// The stack to wipe after copying secrets, which pass through registers that may be saved there.
inline constexpr std::size_t stack_for_copies = 8192;

/// Which points an input may hold. Any other fails.
enum class Accept {
  /// Any point of the curve.
  any,
  /// Finite points of the generator's subgroup.
  peers,
};

/// Points that were validated before, from `first` on. The block must outlive the job.
struct DecodedPoints {
  const PointBlock* block = nullptr;
  std::size_t first = 0;
  /// Whether that one point serves every request.
  bool shared = false;
};

struct PointInput {
  /// Gives each request's encoded point. If it is empty, the points come from `decoded`.
  BytesAt at{};
  Accept accept = Accept::any;
  PointFormat format = PointFormat::compressed;
  DecodedPoints decoded{};
};

struct ScalarInput {
  /// Gives each request's encoded scalar. It is empty if the job has no scalars.
  BytesAt at{};
  /// One scalar serves every request, and is recoded once.
  bool shared = false;
  /// If the scalars may have failed before: a status for each.
  const Status* statuses = nullptr;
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
  std::vector<Scalar> second_scalars{};
  /// The first failure among each request's scalars.
  std::vector<Status> scalar_statuses{};

  /// Multiplies the first block by the scalars.
  void multiply() {
    engine.multiply(points[0], Scalars(scalars));
    curve.codec->check_products(points[0]);
  }
  /// Gives k G for each scalar.
  PointBlock times_generator(const Scalars& k) const;
  /// Appends a block with the point of each request's uniform bytes, times the scalars if there are any.
  void map(const UniformMap& map, Bytes uniform);
};

/// Values of BatchJob::per_product, for a request that takes a few field products, a square root, or only the
/// additions of a multiplication.
inline constexpr std::size_t light_work = 32, root_work = 8, table_work = 4;

struct BatchJob {
  std::size_t size;
  std::vector<PointInput> points{};
  ScalarInput scalars{};
  /// Leaves the answers in the chunk's first block, which it makes if the job reads no points. Several
  /// threads call it at once. If it is empty, the answers are the points that were read.
  std::function<void(Chunk&)> compute{};
  /// Set if `compute` starts threads of its own. It then gets whole chunks, on the calling thread.
  bool has_own_threads = false;
  ScalarInput second_scalars{};
  /// Chunks are this many times the usual size, for work that gains more from size than a multiplication
  /// does.
  std::size_t chunk_factor = 1;
  /// Roughly how many of its requests take as long as one k P. It sets how many threads they are worth.
  std::size_t per_product = 1;
  /// Set if each engine would have to build tables first. Every chunk then gets the same one.
  bool keeps_one_engine = false;
};

/// Runs the job and encodes its answers in the target's format. A request's status is the first failure among
/// its inputs, or else its answer's.
Results run_batch(const Target& target, const BatchJob& job);

/// The same, with the answers left decoded.
PointBlock run_to_points(const Target& target, const BatchJob& job);

/// The same, for answers of another kind. `finish` gets each chunk on the thread that computed it.
void run_chunks(const Target& target, const BatchJob& job, const std::function<void(Chunk&)>& finish);

/// k G for each of the scalars, which are back to back.
Results multiply_generator(const Target& target, ByteView scalars);

/// The only result's point. Throws RequestError if it failed.
Bytes only_point(const Results& results);

}  // namespace parcurve::detail
