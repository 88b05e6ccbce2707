#include "engine/pipeline/pipeline.hpp"

#include "engine/pipeline/chunks.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {
namespace {

/// Each request keeps its first failure in `statuses`.
std::vector<Scalar> read_scalars(const ScalarInput& input, const Chunk& chunk, std::span<Status> statuses) {
  if (!input.at) return {};
  std::vector<Scalar> scalars(input.shared ? 1 : chunk.size);
  Status status = Status::ok;
  for (std::size_t i = 0; i < chunk.size; ++i) {
    if (i < scalars.size()) {
      const std::size_t request = input.shared ? 0 : chunk.first + i;
      status = chunk.curve.codec->read_scalar(input.at(request), scalars[i]);
      if (input.statuses != nullptr && input.statuses[request] != Status::ok)
        status = input.statuses[request];
    }
    if (statuses[i] == Status::ok) statuses[i] = status;
  }
  return scalars;
}

PointBlock copy_points(const DecodedPoints& points, const Chunk& chunk) {
  PointBlock block = points.shared ? points.block->repeated(points.first, chunk.size)
                                   : PointBlock(chunk.size, points.block->words);
  if (!points.shared) block.copy(0, *points.block, points.first + chunk.first, chunk.size);
  for (std::size_t i = 0; i < block.padded(); ++i) {
    const Status status = block.statuses[i];
    if (i < block.size && status == Status::ok) continue;
    block.copy(i, chunk.curve.decoded_generator, 0);
    block.fail(i, status);
  }
  return block;
}

PointBlock decode_points(const PointInput& input, const Chunk& chunk, std::size_t first,
                         std::span<const Status> of_scalars) {
  const Codec& codec = chunk.curve.codec_for(input.format);
  PointBlock block(of_scalars.size(), codec.words);
  // A sum's chunk is far larger than the caches.
  if (const std::size_t piece = chunk.curve.chunk_limit();
      block.size > 2 * piece && chunk.engine.facts().device_chunk == 0) {
    for (std::size_t done = 0; done < block.size; done += piece) {
      const std::size_t size = std::min(piece, block.size - done);
      const PointBlock some = decode_points(input, chunk, first + done, of_scalars.subspan(done, size));
      block.copy(done, some, 0, some.padded());
    }
    return block;
  }
  for (std::size_t i = 0; i < block.size; ++i) codec.read(input.at(first + i), block, i);
  block.fail_each(of_scalars);
  codec.complete(chunk.engine, block);
  return block;
}

PointBlock read_points(const PointInput& input, const Chunk& chunk, std::span<const Status> of_scalars) {
  PointBlock block =
      input.at ? decode_points(input, chunk, chunk.first, of_scalars) : copy_points(input.decoded, chunk);
  block.fail_each(of_scalars);
  if (input.accept == Accept::any) return block;
  for (std::size_t i = 0; i < block.size; ++i) {
    if (declassified(chunk.curve.codec->is_identity(block, i)) != 0) block.fail(i, Status::point_at_infinity);
  }
  chunk.curve.codec->require_subgroup(chunk.engine, block);
  return block;
}

void read_and_compute(const BatchJob& job, Chunk chunk, const std::function<void(Chunk&)>& finish) {
  std::vector<Status>& of_scalars = chunk.scalar_statuses;
  of_scalars.resize(chunk.size);
  chunk.scalars = read_scalars(job.scalars, chunk, of_scalars);
  chunk.second_scalars = read_scalars(job.second_scalars, chunk, of_scalars);
  for (const PointInput& input : job.points) {
    chunk.points.push_back(read_points(input, chunk, of_scalars));
    if (chunk.points.size() > 1) chunk.points[0].fail_each(chunk.points.back().statuses);
  }
  if (job.compute) job.compute(chunk);
  if (!chunk.points.empty()) chunk.points[0].fail_each(of_scalars);
  finish(chunk);
}

/// A thread takes some 60 microseconds to start and end. Each gets at least the work of 32 products on 256
/// bits.
std::size_t threads_worth(const BatchJob& job, const CurveState& curve) {
  const std::size_t bits = curve.parameters.field_bits();
  return job.size * bits * bits / (std::size_t{32} * 256 * 256 * job.per_product);
}

}  // namespace

PointBlock Chunk::times_generator(const Scalars& k) const {
  PointBlock block = curve.decoded_generator.repeated(0, k.size());
  engine.multiply_generator(block, k);
  return block;
}

void Chunk::map(const UniformMap& map, Bytes uniform) {
  for (std::size_t end = map.size / 2; end <= uniform.size(); end += map.size / 2)
    uniform[end - 1] &= map.last_byte_mask;
  const auto k = scalars.empty() ? std::nullopt : std::optional(Scalars(scalars));
  points.push_back(engine.map(map, uniform, k ? &*k : nullptr));
}

void run_chunks(const Target& target, const BatchJob& job, const std::function<void(Chunk&)>& finish) {
  const CurveState& curve = target.curve;
  const auto run = [&](std::size_t first, std::size_t size) {
    const Engine& engine = target.engine(job.keeps_one_engine ? job.size : size);
    wiping_stack([&] { read_and_compute(job, {curve, engine, first, size}, finish); },
                 stack_needed(engine.facts().element_bytes));
  };
  if (target.device != nullptr) {
    const std::size_t limit = target.device->facts().device_chunk;
    return for_each_chunk(job.size, {threads_for(target.threads, max_threads).count}, limit, limit / 16, run);
  }
  const Threads threads =
      job.has_own_threads ? Threads{} : threads_for(target.threads, threads_worth(job, curve));
  const BackendRow& row = row_of(resolve(target.backend));
  // Smaller chunks cost a little speed, and leave less to wait for when one thread falls behind.
  const std::size_t limit =
      curve.chunk_limit(row) * job.chunk_factor / (threads.count > 1 && job.chunk_factor == 1 ? 2 : 1);
  // A batch just past the limit stays whole, since two halves would each pay for the inversions.
  const std::size_t rounds = std::max<std::size_t>(1, (job.size / threads.count + limit / 2) / limit);
  for_each_chunk(job.size, threads, divide_up(job.size, threads.count * rounds), row.lanes,
                 [&](std::size_t first, std::size_t size) {
                   const std::size_t stragglers = job.has_own_threads || job.keeps_one_engine
                                                      ? 0
                                                      : curve.stragglers(size, target.backend);
                   run(first, size - stragglers);
                   if (stragglers != 0) run(first + size - stragglers, stragglers);
                 });
}

Results run_batch(const Target& target, const BatchJob& job) {
  const Codec& codec = target.curve.codec_for(target.format);
  Results results = CurveAccess::make_results(job.size, codec.encoded_size(target.format));
  run_chunks(target, job, [&](Chunk& chunk) {
    codec.prepare(chunk.engine, chunk.points.at(0), target.format);
    CurveAccess::write(codec, chunk.points[0], target.format, results, chunk.first);
  });
  return results;
}

PointBlock run_to_points(const Target& target, const BatchJob& job) {
  PointBlock all(job.size, target.curve.codec->words);
  run_chunks(target, job, [&](Chunk& chunk) { all.copy(chunk.first, chunk.points.at(0), 0, chunk.size); });
  return all;
}

Results multiply_generator(const Target& target, ByteView scalars) {
  const std::size_t size = target.curve.codec->scalar_size;
  const auto compute = [](Chunk& chunk) {
    chunk.points.push_back(chunk.times_generator(Scalars(chunk.scalars)));
  };
  return run_batch(target, {.size = scalars.size() / size,
                            .scalars = {records_of(scalars, size)},
                            .compute = compute,
                            .per_product = table_work});
}

Bytes only_point(const Results& results) {
  const Result result = results[0];
  if (!result.ok()) throw RequestError(result.status);
  return wiping_stack([&] { return Bytes(result.point.begin(), result.point.end()); }, stack_for_copies);
}

}  // namespace parcurve::detail
