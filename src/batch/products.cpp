// The products of a batch: of any points, of a prepared point, or of the generator.
#include "batch/access.hpp"
#include "protocol/common/blind.hpp"

namespace parcurve {
namespace detail {
namespace {

/// The point of one product in a call that has so many answers.
class Multiplicand {
 public:
  Multiplicand(const PointsOrPrepared& given, std::size_t answers, const Target& target)
      : points_(std::get_if<PointBatch>(&given)) {
    if (points_ == nullptr) {
      prepared_ = std::get<PreparedPoint>(given);
    } else if (points_->size() == 1 && points_->ok() &&
               answers >= target.engine(answers).facts().tables_from) {
      prepared_.emplace(*points_);
    }
  }

  bool has_tables() const { return prepared_.has_value(); }
  void add_input_to(BatchJob& job) {
    place_ = job.points.size();
    if (!has_tables()) job.points.push_back(BatchAccess::input(*points_));
    job.per_product = job.points.empty() ? table_work : 1;
    job.keeps_one_engine |= has_tables() && points_ != nullptr;
  }
  /// It takes its points out of the chunk.
  PointBlock times(const std::vector<Scalar>& k, Chunk& chunk) const {
    if (prepared_) return BatchAccess::tables(*prepared_).multiply(chunk.engine, Scalars(k), chunk.size);
    chunk.engine.multiply(chunk.points[place_], Scalars(k));
    chunk.curve.codec->check_products(chunk.points[place_]);
    return std::move(chunk.points[place_]);
  }

 private:
  const PointBatch* points_;
  std::optional<PreparedPoint> prepared_;
  std::size_t place_ = 0;
};

const Curve& curve_of(const PointsOrPrepared& p) {
  return std::visit([](const auto& either) -> const Curve& { return either.curve(); }, p);
}

void answer(Chunk& chunk, PointBlock answers) {
  chunk.points.clear();
  chunk.points.push_back(std::move(answers));
}

PointBatch products_of(const ScalarBatch& k, const PointsOrPrepared& p, const Options& options) {
  BatchJob job{.size = size_of_product(k, p), .scalars = BatchAccess::input(k)};
  const Target target(curve_of(p), options);
  Multiplicand point(p, job.size, target);
  point.add_input_to(job);
  job.compute = [&](Chunk& chunk) { answer(chunk, point.times(chunk.scalars, chunk)); };
  return BatchAccess::make(curve_of(p), run_to_points(target, job));
}

}  // namespace
}  // namespace detail

PreparedPoint::PreparedPoint(const PointBatch& point) : curve_(point.curve()) {
  if (point.size() != 1) throw std::invalid_argument("a prepared point is made from a batch of one");
  if (!point.ok()) throw RequestError(point.status(0));
  detail::require_y(curve_);
  tables_ = std::make_shared<detail::PreparedTables>(detail::run_to_points(
      detail::Target(curve_), {.size = 1, .points = {detail::BatchAccess::input(point)}}));
}

PointBatch multiply(const ScalarBatch& k, const PointBatch& p, const Options& options) {
  return detail::products_of(k, p, options);
}
PointBatch multiply(const ScalarBatch& k, const PreparedPoint& p, const Options& options) {
  return detail::products_of(k, p, options);
}

PointBatch multiply_generator(const ScalarBatch& k, const Options& options) {
  const auto compute = [](detail::Chunk& chunk) {
    chunk.points.push_back(chunk.times_generator(Scalars(chunk.scalars)));
  };
  return detail::BatchAccess::make(
      k.curve(), detail::run_to_points({k.curve(), options}, {.size = k.size(),
                                                              .scalars = detail::BatchAccess::input(k),
                                                              .compute = compute,
                                                              .per_product = detail::table_work}));
}

PointBatch multiply_add(const ScalarBatch& a, const PointBatch& p, const ScalarBatch& b, const PointBatch& q,
                        const Options& options) {
  return multiply_add(a, PointsOrPrepared(p), b, PointsOrPrepared(q), options);
}

PointBatch multiply_add(const ScalarBatch& a, const PointsOrPrepared& p, const ScalarBatch& b,
                        const PointsOrPrepared& q, const Options& options) {
  using namespace detail;
  require_y(curve_of(p));
  require_one_curve(a.curve(), b.curve());
  BatchJob job{.size = common_size(size_of_product(a, p), size_of_product(b, q)),
               .scalars = BatchAccess::input(a),
               .second_scalars = BatchAccess::input(b)};
  const Target target(curve_of(p), options);
  Multiplicand first(p, job.size, target);
  Multiplicand second(q, job.size, target);
  first.add_input_to(job);
  second.add_input_to(job);
  const bool shares_doublings = job.points.size() == 2;
  const auto blind = shares_doublings ? blind_for(target, job.size) : std::nullopt;
  job.compute = [&](Chunk& chunk) {
    if (shares_doublings) {
      return chunk.engine.multiply_add(chunk.points[0], Scalars(chunk.scalars), chunk.points[1],
                                       Scalars(chunk.second_scalars), blind ? &*blind : nullptr);
    }
    PointBlock sums = first.times(chunk.scalars, chunk);
    PointBlock others = second.times(chunk.second_scalars, chunk);
    chunk.engine.add(sums, others);
    sums.fail_each(chunk.scalar_statuses);
    sums.fail_each(others.statuses);
    answer(chunk, std::move(sums));
  };
  return BatchAccess::make(curve_of(p), run_to_points(target, job));
}

}  // namespace parcurve
