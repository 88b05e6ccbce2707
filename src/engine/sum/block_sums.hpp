#pragma once

#include "engine/multiply/block_multiplier.hpp"
#include "engine/sum/affine_walk.hpp"
#include "engine/sum/record_pool.hpp"

namespace parcurve::detail {

/// Sums of products that share their doublings, on the working curve.
///
/// The points may be related in any way, so any addition could meet equal or opposite terms, and the complete
/// one costs nearly twice the ordinary. Instead, each running sum starts at a secret random point, the
/// *blind*. It then hits a given point with a chance of one in the order, whatever the inputs are. On a curve
/// too small for that to be negligible, the same steps run complete.
template <class F, class Model>
class BlockSums {
  using AffineBatch = BatchGroup<F, typename Model::Form>;
  using BatchPoint = typename AffineBatch::Point;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;

  static constexpr std::size_t blinding_order_bits = 150;

 public:
  BlockSums(const WorkingCurve<F, Model>& curve, const BlockMultiplier<F, Model>& products)
      : curve_(curve), products_(products) {}

  /// a P + b Q for each request.
  Points multiply_add(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                      const PointBlock* blind) const {
    if (blind != nullptr && p.size >= products_.affine_from() && products_.multiplier().shares_doublings())
      return joint_windows(p, a, q, b, loaded(*blind));
    return curve_.batch_for(p)
        .add(BatchPoint(products_.products(p, a)), BatchPoint(products_.products(q, b)))
        .members;
  }

  PointBlock sum(PointBlock& block, const Scalars& k, const PointBlock* blind) const {
    if (blind != nullptr) return curve_.subtotals_of(sum_by_windows(block, k, loaded(*blind)), lanes);
    return curve_.subtotals_of(products_.products(block, k), block.size);
  }

  PointBlock sum_vartime(PointBlock& block, const Scalars& k) const {
    RecordPool<F, Model> pool(curve_, products_.projective(), block);
    sum_by_buckets_vartime(pool, k);
    Points total{pool.total()};
    products_.normalise(total);
    return curve_.subtotals_of(total, 1);
  }

  /// As Engine::start_walk.
  [[gnu::cold]] std::unique_ptr<Walk> start_walk(std::size_t requests, const PointBlock& blind,
                                                 const std::function<PointBlock()>& generator_table) const {
    // Binary curves have cheaper doublings of their own, and fields beyond 576 bits are not worth the code.
    if constexpr (CubicForm<typename Model::Form> && F::max_bits <= 576) {
      if (products_.order_bits() < blinding_order_bits) return nullptr;
      std::call_once(walk_table_built_, [&] {
        PointBlock entries = generator_table();
        walk_table_ = std::make_unique<SharedTable<F>>(curve_.field(), products_.finite_points(entries));
      });
      return std::make_unique<AffineWalk<F, Model>>(curve_, products_, *walk_table_, requests, loaded(blind));
    }
    return nullptr;
  }

 private:
  Triple<F> loaded(const PointBlock& blind) const {
    PointBlock in_every_lane = blind.repeated(0, lanes);
    return curve_.load_subtotals(in_every_lane).members[0];
  }

  /// A scalar for each of `count` requests, which is zero where the block has infinity or has ended.
  static std::vector<Scalar> zero_where_infinite(const PointBlock& block, const Scalars& k,
                                                 std::size_t count) {
    std::vector<Scalar> masked;
    masked.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      masked.push_back(ScalarAccess::times_bit(k[i], i < block.size ? nonzero_bit(block.tags[i]) : 0));
    return masked;
  }

  [[gnu::cold]] Points joint_windows(PointBlock& p, const Scalars& a, PointBlock& q, const Scalars& b,
                                     Triple<F> blind) const {
    const AffineBatch batch = curve_.batch_for(p);
    const std::array points{BatchPoint(products_.finite_points(p)), BatchPoint(products_.finite_points(q))};
    const std::array masked{zero_where_infinite(p, a, p.size), zero_where_infinite(q, b, p.size)};
    const bool ordinary = std::min(products_.order_bits_of(points[0].members),
                                   products_.order_bits_of(points[1].members)) >= blinding_order_bits;
    const BatchPoint start(Points(batch.size(), blind));
    auto [sum, doublings] = products_.multiplier().sum(
        batch, std::array{Scalars(masked[0]), Scalars(masked[1])}, points, ordinary ? SIZE_MAX : 0, &start);
    for (std::size_t i = 0; i < doublings; ++i) blind = products_.projective().twice(blind);
    Points excess{products_.projective().negate(blind)};
    products_.normalise(excess);
    return batch.add(std::move(sum), BatchPoint(Points(batch.size(), excess[0]))).members;
  }

  /// Straus's method, with the windows as the batch: each place has running sums of its own, so one step adds
  /// a few points' entries to every place, and reads their tables while they are in the nearest cache.
  /// Horner's rule joins the places at the end. The answer is one subtotal in each lane.
  [[gnu::cold]] Points sum_by_windows(PointBlock& block, const Scalars& k, const Triple<F>& blind) const {
    // The members that one step takes. Half start from the blind and half from its opposite, so they cancel.
    constexpr std::size_t step = std::max<std::size_t>(2, 16 / lanes);
    BatchPoint points(products_.finite_points(block));
    const Inputs inputs =
        products_.order_bits_of(points.members) >= blinding_order_bits ? Inputs::ordinary : Inputs::any;
    const Triple<F> filler = points.members[0];
    points.members.resize(step * divide_up(points.members.size(), step), filler);
    const AffineBatch batch(curve_.affine, points.members.size());
    const auto table = odd_multiples(batch, points, std::size_t{1} << (window_width - 1), inputs);
    const std::vector<Scalar> scalars = zero_where_infinite(block, k, batch.size() * lanes);
    const DigitTable digits = odd_digits(Scalars(scalars), k.width(), window_width);

    // The digits are those of k | 1, so one more place gathers -P for each even k.
    const std::size_t places = divide_up(k.width(), window_width);
    const AffineBatch running(curve_.affine, (places + 1) * step);
    BatchPoint sums{Points(running.size(), blind)};
    for (std::size_t i = 0; i < running.size(); i += 2) sums.members[i] = curve_.affine.negate(blind);
    BatchPoint entries{Points(running.size(), filler)};
    Points before(step);
    for (std::size_t first = 0; first < batch.size(); first += step) {
      for (std::size_t j = 0; j < step; ++j) {
        for (std::size_t place = 0; place < places; ++place)
          table.scan_member(first + j, digits[place], entries.members[place * step + j]);
        entries.members[places * step + j] = curve_.affine.negate(points.members[first + j]);
        before[j] = sums.members[places * step + j];
      }
      sums = running.add(std::move(sums), entries, inputs);
      for (std::size_t j = 0; j < step; ++j) {
        const auto odd = [&](std::size_t lane) { return scalars[(first + j) * lanes + lane].bits(0); };
        curve_.affine.assign_if(curve_.affine.choose(odd), sums.members[places * step + j], before[j]);
      }
    }

    const auto& group = products_.projective();
    Points total{group.infinity()};
    for (std::size_t place = 0, left = k.width(); place <= places; ++place) {
      for (std::size_t bit = 0; bit < window_width && left > 0; ++bit, --left)
        total[0] = group.twice(total[0]);
      for (std::size_t j = 0; j < step; ++j) total[0] = group.add(total[0], sums.members[place * step + j]);
    }
    products_.normalise(total);
    return total;
  }

  const WorkingCurve<F, Model>& curve_;
  const BlockMultiplier<F, Model>& products_;
  mutable std::once_flag walk_table_built_;
  mutable std::unique_ptr<const SharedTable<F>> walk_table_;
};

}  // namespace parcurve::detail
