// Sums of products. Each chunk gives subtotals, which stay on the engines' working curve until the end.
#include <mutex>

#include "batch/access.hpp"
#include "engine/pipeline/products.hpp"
#include "engine/sum/subtotals.hpp"
#include "parcurve/backend/wiped_stack.hpp"
#include "parcurve/support/declassify.hpp"
#include "protocol/common/blind.hpp"
#include "protocol/common/curve_identity.hpp"
#include "protocol/common/libcrypto.hpp"

namespace parcurve {

using namespace detail;

namespace {

/// The bucket method gains from every point that a chunk holds. This makes some 65,536 on a 256-bit curve.
constexpr std::size_t bucket_chunk_factor = 80;

/// Only the verdict is public.
bool is_valid_subtotal(const Target& target, PointBlock subtotal) {
  const Codec& codec = *target.curve.codec;
  const Engine& engine = target.curve.engine(1, target.backend);
  const auto check = [&] {
    const std::uint32_t well_formed = (nonzero_bit(subtotal.tags[0] & ~tag_uncompressed) ^ 1) &
                                      codec.is_in_range(subtotal.x(0)) & codec.is_in_range(subtotal.y(0));
    if (declassified(well_formed) == 0 || declassified(engine.is_subtotal(subtotal)) == 0) return false;
    codec.require_elements(engine, subtotal);
    return subtotal.statuses[0] == Status::ok;
  };
  return wiping_stack(check, stack_needed(engine.facts().element_bytes));
}

}  // namespace

struct RunningSum::State {
  std::optional<Failure> add(BatchJob job);
  /// Adds these to the sum.
  void gather(std::span<const PointBlock> subtotals);

  Curve curve;
  Target target;
  bool public_scalars;
  PointBlock sum{1, target.curve.codec->words};
  Status status = Status::ok;
};

std::optional<RunningSum::Failure> RunningSum::State::add(BatchJob job) {
  const bool vartime = public_scalars && job.size >= joint_from;
  const std::optional<PointBlock> blind = vartime ? std::nullopt : blind_for(target, job.size);
  if (vartime) {
    job.chunk_factor = bucket_chunk_factor;
    job.per_product = table_work;
  }
  std::mutex guard;
  std::optional<Failure> failure;
  std::vector<PointBlock> subtotals;
  run_chunks(target, job, [&](Chunk& chunk) {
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
  if (failure && status == Status::ok) status = failure->status;
  return failure;
}

void RunningSum::State::gather(std::span<const PointBlock> subtotals) {
  std::size_t count = 1;
  for (const PointBlock& block : subtotals) count += block.size;
  const Engine& engine = target.engine(1);
  wiping_stack(
      [&] {
        PointBlock all(count, sum.words);
        all.copy(0, sum, 0);
        for (std::size_t next = 1; const PointBlock& block : subtotals) {
          all.copy(next, block, 0, block.size);
          next += block.size;
        }
        sum = sum_of_subtotals(engine, std::move(all));
      },
      stack_needed(engine.facts().element_bytes));
}

RunningSum::RunningSum(const Curve& curve, const Options& options) {
  if (!curve.has_addition())
    throw std::invalid_argument("the points of " + curve.name() + " have no y, so they cannot be added");
  state_ = std::make_unique<State>(State{curve, {curve, options}, options.public_scalars});
}

RunningSum::~RunningSum() = default;

std::optional<RunningSum::Failure> RunningSum::add(const EncodedRequests& requests) {
  return state_->add(job_of(requests));
}

std::optional<RunningSum::Failure> RunningSum::add(const ScalarBatch& k, const PointBatch& p) {
  require_one_curve(state_->curve, p.curve());
  return state_->add(
      {.size = paired_size(k, p), .points = {BatchAccess::input(p)}, .scalars = BatchAccess::input(k)});
}

Bytes RunningSum::exported() const {
  const PointBlock& sum = state_->sum;
  const std::size_t size = sizeof(Word) * sum.words;
  Bytes bytes(2 + 2 * size, sum.tags[0]);
  bytes[1] = static_cast<std::uint8_t>(state_->status);
  write_big_endian(sum.x(0), std::span(bytes).subspan(2, size));
  write_big_endian(sum.y(0), std::span(bytes).last(size));
  return concatenated({bytes, curve_tag(state_->curve)});
}

void RunningSum::merge(ByteView exported) {
  PointBlock subtotal(1, state_->sum.words);
  const std::size_t size = sizeof(Word) * subtotal.words;
  if (exported.size() != 2 + 2 * size + curve_tag_size ||
      !same_bytes(exported.last(curve_tag_size), curve_tag(state_->curve)))
    throw std::invalid_argument("this is not a sum on " + state_->curve.name());
  const auto status = static_cast<Status>(exported[1]);
  subtotal.tags[0] = exported[0];
  read_big_endian(exported.subspan(2, size), subtotal.x(0));
  read_big_endian(exported.subspan(2 + size, size), subtotal.y(0));
  const bool is_known = describe(status) != describe(Status{255});
  if (!is_known || !is_valid_subtotal(state_->target, subtotal))
    throw std::invalid_argument("this sum is damaged: it is not a point of " + state_->curve.name());
  if (state_->status == Status::ok) state_->status = status;
  state_->gather({&subtotal, 1});
}

PointBatch RunningSum::total() const {
  const auto compute = [&](Chunk& chunk) {
    chunk.engine.finish_subtotals(chunk.points.emplace_back(state_->sum));
  };
  PointBlock total = run_to_points(state_->target, {.size = 1, .compute = compute});
  if (state_->status != Status::ok) total.fail(0, state_->status);
  return BatchAccess::make(state_->curve, std::move(total));
}

PointBatch sum_of_products(const ScalarBatch& k, const PointBatch& p, const Options& options) {
  RunningSum sum(p.curve(), options);
  sum.add(k, p);
  return sum.total();
}

}  // namespace parcurve
