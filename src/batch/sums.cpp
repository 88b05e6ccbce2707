#include "batch/sums.hpp"

#include "engine/sum/subtotals.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve::detail {
namespace {

/// Fewer products are faster one by one.
constexpr std::size_t joint_from = 24;
/// The bucket method gains from every point that a chunk holds. This makes some 65,536 on a 256-bit curve.
constexpr std::size_t bucket_chunk_factor = 80;

}  // namespace

std::optional<PointBlock> blind_for(const Curve& curve, std::size_t requests, const Options& options) {
  if (requests < joint_from || options.backend == Backend::gpu) return std::nullopt;
  const Bytes k = wiping_stack([&] { return random_bytes(curve.scalar_size()); });
  std::optional<PointBlock> blind;
  run_chunks(curve, {.size = 1}, options, [&](const Chunk& chunk) {
    PointBlock generator = chunk.curve.decoded_generator.repeated(0, 1);
    blind = chunk.engine.sum_products(generator, Scalar(k), nullptr);
  });
  return blind;
}

RunningSum::RunningSum(const Curve& curve, const Options& options)
    : curve_(curve), options_(options), sum_(1, codec_of(curve).words) {
  if (!curve.has_addition())
    throw std::invalid_argument("the points of " + curve.name() + " have no y, so they cannot be added");
}

std::optional<RunningSum::Failure> RunningSum::add(BatchJob job) {
  const bool vartime = options_.public_scalars && job.size >= joint_from;
  const std::optional<PointBlock> blind = vartime ? std::nullopt : blind_for(curve_, job.size, options_);
  if (vartime) {
    job.chunk_factor = bucket_chunk_factor;
    job.per_product = table_work;
  }
  std::mutex guard;
  std::optional<Failure> failure;
  std::vector<PointBlock> subtotals;
  run_chunks(curve_, job, options_, [&](Chunk& chunk) {
    PointBlock& points = chunk.points[0];
    for (std::size_t i = 0; i < chunk.size; ++i) {
      if (points.statuses[i] == Status::ok) continue;
      const std::lock_guard lock(guard);
      if (!failure || chunk.first + i < failure->request) failure = {chunk.first + i, points.statuses[i]};
      return;
    }
    const Scalars scalars(chunk.scalars);
    PointBlock own = vartime ? chunk.engine.sum_products_vartime(points, scalars)
                             : chunk.engine.sum_products(points, scalars, blind ? &*blind : nullptr);
    const std::lock_guard lock(guard);
    subtotals.push_back(std::move(own));
  });
  if (!failure) gather(subtotals);
  return failure;
}

void RunningSum::gather(std::span<const PointBlock> subtotals) {
  std::size_t count = 1;
  for (const PointBlock& block : subtotals) count += block.size;
  const CurveState& state = CurveAccess::state(curve_);
  const Engine& engine = options_.backend == Backend::gpu ? state.engines.on_device(options_.device)
                                                          : state.engine(1, options_.backend);
  wiping_stack(
      [&] {
        PointBlock all(count, sum_.words);
        all.copy(0, sum_, 0);
        for (std::size_t next = 1; const PointBlock& block : subtotals) {
          all.copy(next, block, 0, block.size);
          next += block.size;
        }
        sum_ = sum_of_subtotals(engine, std::move(all));
      },
      stack_needed(engine.facts().element_bytes));
}

Bytes RunningSum::exported() const {
  const std::size_t size = sizeof(Word) * sum_.words;
  Bytes bytes(1 + 2 * size, sum_.tags[0]);
  write_big_endian(sum_.x(0), std::span(bytes).subspan(1, size));
  write_big_endian(sum_.y(0), std::span(bytes).last(size));
  return bytes;
}

void RunningSum::add_exported(ByteView sum) {
  const std::size_t size = sizeof(Word) * sum_.words;
  PointBlock subtotal(1, sum_.words);
  subtotal.tags[0] = sum[0];
  read_big_endian(sum.subspan(1, size), subtotal.x(0));
  read_big_endian(sum.last(size), subtotal.y(0));
  gather({&subtotal, 1});
}

PointBlock RunningSum::total() const {
  const auto compute = [&](Chunk& chunk) { chunk.engine.finish_subtotals(chunk.points.emplace_back(sum_)); };
  return run_to_points(curve_, {.size = 1, .compute = compute}, options_);
}

}  // namespace parcurve::detail
