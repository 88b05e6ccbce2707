#include "batch/access.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/hashing/curve_hasher.hpp"

namespace parcurve {
namespace {

using detail::BatchAccess;
using detail::BatchJob;
using detail::Chunk;
using detail::Engine;
using detail::paired_size;
using detail::PointBlock;
using detail::require_y;

PointBatch run(const Curve& curve, const BatchJob& job, const Options& options) {
  return BatchAccess::make(curve, run_to_points({curve, options}, job));
}

PointBatch each(const PointBatch& p, void (Engine::*step)(PointBlock&) const, const Options& options) {
  require_y(p.curve());
  return run(p.curve(),
             {.size = p.size(),
              .points = {BatchAccess::input(p)},
              .compute = [&](Chunk& chunk) { (chunk.engine.*step)(chunk.points[0]); },
              .per_product = detail::light_work},
             options);
}

PointBatch each_pair(const PointBatch& p, const PointBatch& q,
                     void (Engine::*step)(PointBlock&, PointBlock&) const, const Options& options) {
  require_y(p.curve());
  return run(p.curve(),
             {.size = paired_size(p, q),
              .points = {BatchAccess::input(p), BatchAccess::input(q)},
              .compute = [&](Chunk& chunk) { (chunk.engine.*step)(chunk.points[0], chunk.points[1]); },
              .per_product = detail::light_work},
             options);
}

}  // namespace

PointBatch PointBatch::decode(const Curve& curve, ByteStrings points, const Options& options) {
  // An empty batch would not meet this check.
  curve.point_size(options.format);
  return run(curve,
             {.size = points.size(),
              .points = {{.at = [&](std::size_t i) { return points[i]; }, .format = options.format}},
              .per_product = detail::root_work},
             options);
}

PointBatch PointBatch::hash(const Curve& curve, ByteView domain, ByteStrings messages,
                            const Options& options) {
  const detail::CurveHasher hasher(curve, domain);
  const auto compute = [&](Chunk& chunk) { hasher.hash(chunk, [&](std::size_t i) { return messages[i]; }); };
  return run(curve, {.size = messages.size(), .compute = compute}, options);
}

PointBatch PointBatch::from_uniform(const Curve& curve, ByteStrings uniform, const Options& options) {
  const std::optional<detail::UniformMap>& map = detail::codec_of(curve).own_map;
  if (!map)
    throw std::invalid_argument("only ristretto255 has a map from uniform bytes; hash to this curve instead");
  const std::size_t size = map->size;
  const auto compute = [&](Chunk& chunk) {
    const auto fits = [&](std::size_t i) { return uniform[chunk.first + i].size() == size; };
    Bytes all(chunk.size * size);
    for (std::size_t i = 0; i < chunk.size; ++i) {
      if (fits(i)) std::ranges::copy(uniform[chunk.first + i], &all[i * size]);
    }
    chunk.map(*map, std::move(all));
    for (std::size_t i = 0; i < chunk.size; ++i) {
      if (!fits(i)) chunk.points[0].fail(i, Status::malformed_point);
    }
  };
  return run(curve, {.size = uniform.size(), .compute = compute, .per_product = detail::table_work}, options);
}

PointBatch PointBatch::join(const std::vector<PointBatch>& batches) {
  const std::size_t count = detail::joined_size(batches);
  PointBlock all(count, BatchAccess::points(batches[0]).block->words);
  detail::wiping_stack(
      [&] {
        std::size_t next = 0;
        for (const PointBatch& batch : batches) {
          const detail::DecodedPoints points = BatchAccess::points(batch);
          if (batch.size() != 0) all.copy(next, *points.block, points.first, batch.size());
          next += batch.size();
        }
      },
      detail::stack_for_copies);
  return BatchAccess::make(batches[0].curve(), std::move(all));
}

Results PointBatch::encode(const Options& options) const {
  return detail::run_batch(
      {curve(), options},
      {.size = size(), .points = {BatchAccess::input(*this)}, .per_product = detail::light_work});
}

PointBatch add(const PointBatch& p, const PointBatch& q, const Options& options) {
  return each_pair(p, q, &Engine::add, options);
}
PointBatch subtract(const PointBatch& p, const PointBatch& q, const Options& options) {
  return each_pair(p, q, &Engine::subtract, options);
}
PointBatch negate(const PointBatch& p, const Options& options) { return each(p, &Engine::negate, options); }
PointBatch twice(const PointBatch& p, const Options& options) { return each(p, &Engine::twice, options); }

std::vector<bool> equal(const PointBatch& p, const PointBatch& q, const Options& options) {
  const BatchJob job{.size = paired_size(p, q),
                     .points = {BatchAccess::input(p), BatchAccess::input(q)},
                     .per_product = detail::light_work};
  std::vector<std::uint8_t> verdicts(job.size);
  run_chunks({p.curve(), options}, job, [&](Chunk& chunk) {
    const Bytes same = chunk.curve.codec->are_equal(chunk.engine, chunk.points[0], chunk.points[1]);
    for (std::size_t i = 0; i < chunk.size; ++i)
      verdicts[chunk.first + i] =
          chunk.points[0].statuses[i] == Status::ok && detail::declassified(same[i]) != 0;
  });
  return {verdicts.begin(), verdicts.end()};
}

PointBatch require_subgroup(const PointBatch& p, const Options& options) {
  if (!p.curve().has_addition())
    throw std::invalid_argument(
        "the points of " + p.curve().name() +
        " have no subgroup test; a product fails instead if its point has small order");
  return run(p.curve(),
             {.size = p.size(),
              .points = {BatchAccess::input(p, detail::Accept::peers)},
              .per_product = p.curve().parameters().cofactor == 1 ? detail::light_work : 1},
             options);
}

}  // namespace parcurve
