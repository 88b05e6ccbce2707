#pragma once

#include <mutex>
#include <optional>

#include "engine/curve_facts.hpp"
#include "engine/multiplier.hpp"
#include "engine/working_curve.hpp"
#include "parcurve/scalar/fixed_base.hpp"

namespace parcurve::detail {

/// The products of a validated block: by a Multiplier on affine points that share their inversions or, for a
/// block too small to pay for those, on the model's projective coordinates.
template <class F, class Model>
class BlockMultiplier {
  using Form = typename Model::Form;
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;
  static constexpr std::size_t max_table_words = 10;
  /// The lanes take every batch on the CPUs that have such fields.
  static constexpr bool takes_batches = !InlineProducts<F>;

 public:
  /// Blocks of `affine_from` requests or more go the affine way. The working curve must outlive this.
  BlockMultiplier(const WorkingCurve<F, Model>& working, const CurveParameters& curve,
                  std::size_t affine_from)
      : curve_(working),
        projective_(working.field(), working.model.form()),
        order_(curve.order),
        cofactor_(curve.cofactor),
        order_bits_(proven_order_bits(curve)),
        multiplier_(working.field(), curve),
        affine_from_(affine_from) {}

  std::size_t affine_from() const { return takes_batches ? affine_from_ : 0; }
  std::string_view algorithm() const { return multiplier_.algorithm(); }
  const mpz_class& order() const { return order_; }
  /// Zero unless the stated order and cofactor are proven.
  mpz_class proven_cofactor() const { return order_bits_ != 0 ? cofactor_ : 0; }

  void multiply(PointBlock& block, const Scalars& scalars) const {
    // Infinity is multiplied as its stand-in, so that it cannot spoil a shared inversion.
    Points points = curve_.load(block);
    curve_.model.enter(points);
    const std::size_t order_bits = has_small_order_vartime(points) ? 0 : order_bits_;
    multiply_points(points, scalars, block.size, order_bits);
    curve_.restore_infinities(block, points);
    curve_.store(points, block);
  }

  void multiply_generator(PointBlock& block, const Scalars& scalars) const {
    // The tables take milliseconds to build, which a few requests would not repay.
    if constexpr (takes_batches) {
      if (block.size >= affine_from_ && curve_.field().words() <= max_table_words)
        return multiply_by_tables(block, scalars);
    }
    multiply(block, scalars);
  }

 private:
  void multiply_points(Points& points, const Scalars& scalars, std::size_t requests,
                       std::size_t order_bits) const {
    if constexpr (takes_batches) {
      if (requests >= affine_from_) {
        const AffineBatch batch(curve_.affine, points.size());
        points =
            multiplier_(batch, scalars, typename AffineBatch::Point(std::move(points)), order_bits).members;
        return;
      }
    }
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i] = multiplier_(projective_, scalars.slice(i * lanes, lanes), points[i], order_bits);
    normalise(points);
  }

  void multiply_by_tables(PointBlock& block, const Scalars& scalars) const {
    std::call_once(tables_built_, [&] {
      Triple<F> g = curve_.generator;
      curve_.model.enter({&g, 1});
      tables_.emplace(curve_.affine, g, 8 * divide_up(bit_length(order_), 8), order_bits_);
    });
    const AffineBatch batch = curve_.batch_for(block);
    Points products =
        tables_
            ->multiply_in(batch, scalars,
                          [&](const auto& table, const auto& digit, typename AffineBatch::Point& out) {
                            out.members.resize(batch.size());
                            for (std::size_t i = 0; i < batch.size(); ++i)
                              table.scan([&](std::size_t lane) { return digit(i * lanes + lane); },
                                         out.members[i]);
                          })
            .members;
    curve_.store(products, block);
  }

  /// Whether the cofactor sends one of these public points to infinity.
  bool has_small_order_vartime(const Points& points) const {
    if (cofactor_ == 1 || order_bits_ == 0) return false;
    return std::any_of(points.begin(), points.end(), [&](const Triple<F>& p) {
      Triple<F> multiple = p;
      for (std::size_t bit = bit_length(cofactor_) - 1; bit-- > 0;) {
        multiple = projective_.twice(multiple);
        if (test_bit(cofactor_, bit)) multiple = projective_.add_vartime(multiple, p);
      }
      return projective_.is_infinity(multiple).any_vartime();
    });
  }

  void normalise(Points& points) const {
    SecretVector<ElementOf<F>> inverses;
    for (const auto& p : points) inverses.push_back(p[2]);
    invert_all(curve_.field(), inverses, curve_.field().one());
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = curve_.affine.from_affine(projective_.to_affine(points[i], inverses[i]));
    }
  }

  const WorkingCurve<F, Model>& curve_;
  Group<F, Form, typename Model::Coordinates> projective_;
  mpz_class order_;
  mpz_class cofactor_;
  std::size_t order_bits_;
  Multiplier<F, Form> multiplier_;
  std::size_t affine_from_;
  mutable std::once_flag tables_built_;
  mutable std::optional<FixedBase<typename AffineBatch::Members>> tables_;
};

}  // namespace parcurve::detail
