#include "engine/pipeline.hpp"

#include "parcurve/scheduler/chunks.hpp"
#include "parcurve/support/declassify.hpp"
#include "research/plan.hpp"
#include "support/text.hpp"

namespace parcurve::detail {
namespace {

void require_peers(const Engine& engine, PointBlock& block) {
  for (std::size_t i = 0; i < block.size; ++i) {
    if (block.tags[i] == tag_infinity) block.fail(i, Status::point_at_infinity);
  }
  engine.require_subgroup(block);
}

/// On x25519 and x448 a point of small order shows only now. The point decides that, not the scalar.
void refuse_zero_products(PointBlock& block) {
  for (std::size_t i = 0; i < block.size; ++i) {
    Word bits = 0;
    for (const Word word : block.x(i)) bits |= word;
    if (declassified(nonzero_bit(bits)) == 0) block.fail(i, Status::not_in_subgroup);
  }
}

}  // namespace

[[gnu::noinline]] void wipe_stack() {
  std::array<std::uint8_t, std::size_t{48} * 1024> used;
  wipe(used.data(), used.size());
}

void for_each_block(const CurveState& curve, std::size_t count, const Options& options,
                    const std::function<void(std::size_t, std::size_t, const Engine&)>& work) {
  const Backend backend = options.backend;
  const std::size_t lanes = row_of(resolve(backend)).lanes;
  const std::size_t threads = thread_count(options.threads);
  // Smaller chunks cost a little speed, and leave less to wait for when one thread falls behind.
  for_each_chunk(count, threads, curve.chunk_limit() / (threads > 1 ? 2 : 1), lanes,
                 [&](std::size_t first, std::size_t size) {
                   const std::size_t stragglers = curve.stragglers(size, lanes);
                   work(first, size - stragglers, curve.engine(size - stragglers, backend));
                   if (stragglers != 0)
                     work(first + size - stragglers, stragglers, curve.engine(stragglers, backend));
                   wipe_stack();
                 });
}

Results run_batch(const Curve& of, const Batch& batch, const Options& options) {
  const CurveState& curve = CurveAccess::state(of);
  const Codec& codec = *curve.codec;
  const auto plan = Plan::unless_tuned(curve.parameters, options);
  Results results = CurveAccess::make_results(batch.size, codec.encoded_size(options.format));
  const auto run = [&](std::size_t first, std::size_t size, const Engine& engine) {
    PointBlock block(size, codec.words);
    std::vector<Scalar> scalars(batch.one_scalar ? 1 : size);
    Status status = Status::ok;
    for (std::size_t i = 0; i < size; ++i) {
      const Request request = batch.request(first + i);
      codec.read(request.point, block, i);
      if (i < scalars.size()) status = codec.read_scalar(request.scalar, scalars[i]);
      if (status != Status::ok) block.fail(i, status);
    }
    if (batch.points != Batch::Points::generator) engine.validate(block);
    if (batch.points == Batch::Points::peers) require_peers(engine, block);
    if (plan) {
      plan->multiply(block, scalars);
    } else if (batch.points == Batch::Points::generator) {
      engine.multiply_generator(block, Scalars(scalars));
    } else {
      engine.multiply(block, Scalars(scalars));
    }
    if (batch.points == Batch::Points::peers && curve.parameters.rfc7748) refuse_zero_products(block);
    if (options.format == PointFormat::compressed) engine.find_signs(block);
    CurveAccess::write(codec, block, options.format, results, first);
  };

  if (plan) {
    // The strategy has the threads to itself, and sees the requests together.
    for_each_chunk(batch.size, 1, curve.chunk_limit(), 1, [&](std::size_t first, std::size_t size) {
      run(first, size, curve.engine(size, options.backend));
      wipe_stack();
    });
  } else {
    const bool sequential = equal_ignoring_case(options.method.strategy, "sequential");
    for_each_block(curve, batch.size,
                   {.threads = sequential ? 1 : options.threads, .backend = options.backend}, run);
  }
  return results;
}

Bytes only_point(const Results& results) {
  const Result result = results[0];
  if (!result.ok()) throw RequestError(result.status);
  return {result.point.data(), result.point.data() + declassified(result.point.size())};
}

}  // namespace parcurve::detail
