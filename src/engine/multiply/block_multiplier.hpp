#pragma once

#include "engine/engine.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/model/working_curve.hpp"
#include "engine/multiply/multiplier.hpp"
#include "engine/multiply/window_tables.hpp"

namespace parcurve::detail {

/// The products of a validated block: by a Multiplier on affine points that share their inversions or, for a
/// block too small to pay for those, on the model's projective coordinates.
template <class F, class Model>
class BlockMultiplier {
  using Form = typename Model::Form;
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;

 public:
  using Projective = Group<F, Form, typename Model::Coordinates>;

  /// Blocks of `affine_from` requests or more go the affine way. The working curve must outlive this.
  [[gnu::cold]] BlockMultiplier(const WorkingCurve<F, Model>& working, const CurveParameters& curve,
                                std::size_t affine_from)
      : curve_(working),
        projective_(working.field(), working.model.form()),
        order_(curve.order),
        cofactor_(curve.cofactor),
        order_bits_(proven_order_bits(curve)),
        multiplier_(working.field(), curve),
        affine_from_(affine_from) {}

  std::size_t affine_from() const { return affine_from_; }
  std::string_view algorithm() const { return multiplier_.algorithm(); }
  const mpz_class& order() const { return order_; }
  /// As proven_order_bits gives it.
  std::size_t order_bits() const { return order_bits_; }
  /// Zero unless the stated order and cofactor are proven.
  mpz_class proven_cofactor() const { return order_bits_ != 0 ? cofactor_ : 0; }

  const WorkingCurve<F, Model>& curve() const { return curve_; }
  const Projective& projective() const { return projective_; }
  const Multiplier<F, Form>& multiplier() const { return multiplier_; }

  /// Gives k P for each request, on the working curve.
  Points products(PointBlock& block, const Scalars& scalars) const {
    Points points = finite_points(block);
    multiply_points(points, scalars, block.size, order_bits_of(points));
    curve_.restore_infinities(block, points);
    return points;
  }

  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const {
    return std::make_unique<WindowTables<BlockMultiplier, F, Form>>(*this, point.repeated(0, lanes));
  }

  /// On the working curve. Infinity is there as its stand-in, so that it cannot spoil a shared inversion.
  Points finite_points(PointBlock& block) const {
    Points points = curve_.load(block);
    curve_.model.enter(points);
    return points;
  }

  /// Gives an n such that each of these finite points has an order of at least 2^n.
  std::size_t order_bits_of(const Points& points) const {
    return cofactor_ != 1 && has_small_order(points) ? 0 : order_bits_;
  }

  /// Makes projective points affine, with one inversion for them all.
  void normalise(Points& points) const {
    SecretVector<ElementOf<F>> inverses;
    for (const auto& p : points) inverses.push_back(p[2]);
    invert_all(curve_.field(), inverses, curve_.field().one());
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = curve_.affine.from_affine(projective_.to_affine(points[i], inverses[i]));
    }
  }

 private:
  void multiply_points(Points& points, const Scalars& scalars, std::size_t requests,
                       std::size_t order_bits) const {
    if (requests >= affine_from_) {
      const AffineBatch batch(curve_.affine, points.size());
      points =
          multiplier_(batch, scalars, typename AffineBatch::Point(std::move(points)), order_bits).members;
      return;
    }
    const auto each_on = [&](const auto& group) {
      for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = multiplier_(group, scalars.slice(i * lanes, lanes), points[i], order_bits);
    };
    // Measured: with a short scalar, an affine table does not repay its inversion.
    if constexpr (lanes == 1 && F::max_bits > 256 && !std::is_same_v<Form, BinaryForm>) {
      each_on(MixedGroup<BlockMultiplier>{*this});
    } else {
      each_on(projective_);
    }
    normalise(points);
  }

  /// Whether the cofactor sends one of the points to infinity. Only that is revealed.
  bool has_small_order(const Points& points) const {
    if (order_bits_ == 0) return false;
    ChoiceOf<F> small;
    for (const Triple<F>& p : points) {
      Triple<F> multiple = p;
      for (std::size_t bit = bit_length(cofactor_) - 1; bit-- > 0;) {
        multiple = projective_.twice(multiple);
        if (test_bit(cofactor_, bit)) multiple = projective_.add(multiple, p);
      }
      small = small | projective_.is_infinity(multiple);
    }
    Word any = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) any |= small.mask(lane);
    return declassified(any) != 0;
  }

  const WorkingCurve<F, Model>& curve_;
  Projective projective_;
  mpz_class order_;
  mpz_class cofactor_;
  std::size_t order_bits_;
  Multiplier<F, Form> multiplier_;
  std::size_t affine_from_;
};

}  // namespace parcurve::detail
