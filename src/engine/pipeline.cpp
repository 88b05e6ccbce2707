#include "engine/pipeline.hpp"

#include "engine/chunks.hpp"
#include "parcurve/backend/wiped_stack.hpp"

namespace parcurve::detail {
namespace {

/// Gives each scalar's status.
std::vector<Status> decode(const BatchJob& job, Chunk& chunk) {
  const Codec& codec = *chunk.curve.codec;
  for (const PointInput& input : job.points) {
    PointBlock& block = chunk.points.emplace_back(chunk.size, codec.words);
    for (std::size_t i = 0; i < chunk.size; ++i) codec.read(input.at(chunk.first + i), block, i);
  }
  std::vector<Status> statuses(chunk.size);
  if (!job.scalars.at) return statuses;
  chunk.scalars.resize(job.scalars.shared ? 1 : chunk.size);
  for (std::size_t i = 0; i < chunk.size; ++i) {
    statuses[i] = i < chunk.scalars.size()
                      ? codec.read_scalar(job.scalars.at(chunk.first + i), chunk.scalars[i])
                      : statuses[0];
  }
  return statuses;
}

void fail_all(PointBlock& block, std::span<const Status> statuses) {
  for (std::size_t i = 0; i < block.size; ++i) {
    if (statuses[i] != Status::ok) block.fail(i, statuses[i]);
  }
}

/// Fails the hybrid points whose sign is not that of their y, and makes the others uncompressed.
void check_hybrids(const Engine& engine, PointBlock& block) {
  if (std::ranges::none_of(block.tags, is_hybrid)) return;
  PointBlock signs = block;
  engine.find_signs(signs);
  for (std::size_t i = 0; i < block.size; ++i) {
    if (!is_hybrid(block.tags[i])) continue;
    const bool agrees = block.tags[i] == (signs.tags[i] | tag_uncompressed);
    block.tags[i] = tag_uncompressed;
    if (!agrees) block.fail(i, Status::malformed_point);
  }
}

void validate(const Engine& engine, Accept accept, PointBlock& block) {
  engine.validate(block);
  check_hybrids(engine, block);
  if (accept == Accept::any) return;
  for (std::size_t i = 0; i < block.size; ++i) {
    if (block.tags[i] == tag_infinity) block.fail(i, Status::point_at_infinity);
  }
  engine.require_subgroup(block);
}

void run_chunk(const BatchJob& job, Chunk chunk, PointFormat format, Results& results) {
  const std::vector<Status> of_scalars = decode(job, chunk);
  for (std::size_t j = 0; j < job.points.size(); ++j) {
    fail_all(chunk.points[j], of_scalars);
    validate(chunk.engine, job.points[j].accept, chunk.points[j]);
    if (j > 0) fail_all(chunk.points[0], chunk.points[j].statuses);
  }
  if (job.compute) job.compute(chunk);
  PointBlock& answers = chunk.points.at(0);
  fail_all(answers, of_scalars);
  if (format == PointFormat::compressed) chunk.engine.find_signs(answers);
  CurveAccess::write(*chunk.curve.codec, answers, format, results, chunk.first);
}

}  // namespace

PointBlock Chunk::times_generator(const Scalars& k) const {
  PointBlock block(size, curve.codec->words);
  for (std::size_t i = 0; i < size; ++i) curve.codec->read(curve.generator, block, i);
  engine.multiply_generator(block, k);
  return block;
}

Results run_batch(const Curve& curve, const BatchJob& job, const Options& options) {
  const CurveState& state = CurveAccess::state(curve);
  const std::size_t lanes = row_of(resolve(options.backend)).lanes;
  const std::size_t threads = job.has_own_threads ? 1 : thread_count(options.threads);
  Results results = CurveAccess::make_results(job.size, state.codec->encoded_size(options.format));
  const auto run = [&](std::size_t first, std::size_t size) {
    const Engine& engine = state.engine(size, options.backend);
    wiping_stack(
        [&] {
          run_chunk(job, {state, engine, first, size}, options.format, results);
        },
        stack_needed(engine.facts().element_bytes));
  };
  // Smaller chunks cost a little speed, and leave less to wait for when one thread falls behind.
  for_each_chunk(job.size, threads, state.chunk_limit() / (threads > 1 ? 2 : 1), lanes,
                 [&](std::size_t first, std::size_t size) {
                   const std::size_t stragglers = job.has_own_threads ? 0 : state.stragglers(size, lanes);
                   run(first, size - stragglers);
                   if (stragglers != 0) run(first + size - stragglers, stragglers);
                 });
  return results;
}

Results multiply_generator(const Curve& curve, ByteView scalars, const Options& options) {
  const std::size_t size = curve.scalar_size();
  const auto compute = [](Chunk& chunk) {
    chunk.points.push_back(chunk.times_generator(Scalars(chunk.scalars)));
  };
  return run_batch(
      curve, {.size = scalars.size() / size, .scalars = {records_of(scalars, size)}, .compute = compute},
      options);
}

Bytes only_point(const Results& results) {
  const Result result = results[0];
  if (!result.ok()) throw RequestError(result.status);
  // The copy passes through registers.
  return wiping_stack([&] { return Bytes(result.point.begin(), result.point.end()); }, 8192);
}

}  // namespace parcurve::detail
