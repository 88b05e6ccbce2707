#pragma once

#include <atomic>
#include <mutex>

#include "engine/engine.hpp"
#include "engine/model/curve_facts.hpp"
#include "engine/model/working_curve.hpp"
#include "engine/multiply/mixed_group.hpp"
#include "engine/multiply/multiplier.hpp"
#include "engine/multiply/public_multiples.hpp"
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

 public:
  using Projective = Group<F, Form, typename Model::Coordinates>;
  /// A field with inlined products serves only single calls, since a CPU that has it gives batches to its
  /// lanes. So the code for batches is not compiled for it.
  static constexpr bool takes_batches = !InlineProducts<F>;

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

  std::size_t affine_from() const { return takes_batches ? affine_from_ : 0; }
  std::string_view algorithm() const { return multiplier_.algorithm(); }
  const mpz_class& order() const { return order_; }
  /// As proven_order_bits gives it.
  std::size_t order_bits() const { return order_bits_; }
  /// Zero unless the stated order and cofactor are proven.
  mpz_class proven_cofactor() const { return order_bits_ != 0 ? cofactor_ : 0; }

  const Projective& projective() const { return projective_; }
  const Multiplier<F, Form>& multiplier() const { return multiplier_; }

  /// Gives k P for each request, on the working curve.
  Points products(PointBlock& block, const Scalars& scalars) const {
    Points points = finite_points(block);
    multiply_points(points, scalars, block.size, order_bits_of(points));
    curve_.restore_infinities(block, points);
    return points;
  }

  /// As `products`. Only on a narrow prime, one request at a time, do public scalars save anything.
  Points products_vartime(PointBlock& block, const Scalars& scalars) const {
    if constexpr (lanes == 1 && F::max_bits <= 256 && !std::is_same_v<Form, BinaryForm>) {
      if (block.size < affine_from_ && multiplier_.endomorphism() == nullptr) {
        Points points = finite_points(block);
        const std::size_t order_bits = order_bits_of(points);
        for (std::size_t i = 0; i < points.size(); ++i)
          points[i] = multiple_vartime(projective_, scalars[i], points[i], order_bits);
        normalise(points);
        curve_.restore_infinities(block, points);
        return points;
      }
    }
    return products(block, scalars);
  }

  /// Multiplies by the generator's tables, or gives false if the block is better multiplied as any other. The
  /// tables take milliseconds to build, so they wait until as many requests have come as would have repaid
  /// that.
  bool multiply_generator(PointBlock& block, const Scalars& scalars) const {
    if (curve_.field().words() > max_table_words) return false;
    const std::size_t enough = std::max<std::size_t>(affine_from_, 64);
    if (generator_requests_ < enough && (generator_requests_ += block.size) < enough) return false;
    std::call_once(tables_built_, [&] {
      Triple<F> g = curve_.generator;
      curve_.model.enter({&g, 1});
      tables_ = std::make_unique<Tables>(*this, g, order_bits_);
    });
    tables_->multiply(block, scalars);
    return true;
  }

  std::unique_ptr<const FixedTables> prepare(const PointBlock& point) const {
    PointBlock in_every_lane = point.repeated(0, lanes);
    const Points p = curve_.entered(in_every_lane).members;
    return std::make_unique<Tables>(*this, p[0], has_small_order(p) ? 0 : order_bits_);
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
  class Tables final : public FixedTables {
   public:
    Tables(const BlockMultiplier& owner, const Triple<F>& p, std::size_t order_bits)
        : owner_(owner),
          finite_(order_bits >= window_width),
          base_(owner.curve_.affine, p, 8 * divide_up(bit_length(owner.order_), 8), order_bits) {}

    void multiply(PointBlock& block, const Scalars& scalars) const override {
      Points points = products(block, scalars);
      owner_.curve_.store(points, block);
    }

   private:
    Points products(const PointBlock& block, const Scalars& scalars) const {
      const AffineBatch batch = owner_.curve_.batch_for(block);
      if constexpr (takes_batches) {
        const auto scan = [&](const auto& table, const auto& digit, typename AffineBatch::Point& out) {
          out.members.resize(batch.size(), owner_.curve_.generator);
          for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto own = [&](std::size_t lane) { return digit(i * lanes + lane); };
            finite_ ? table.scan_finite(own, out.members[i]) : table.scan(own, out.members[i]);
          }
        };
        if (block.size >= owner_.affine_from_) return base_.multiply_in(batch, scalars, scan).members;
      }
      // An affine point is a projective one too.
      const auto scan = [&](const auto& table, const auto& digit, Triple<F>& out) {
        out[2] = owner_.curve_.field().one();
        finite_ ? table.scan_finite(digit, out) : table.scan(digit, out);
      };
      Points points(batch.size());
      for (std::size_t i = 0; i < points.size(); ++i)
        points[i] =
            base_.multiply_in(MixedGroup<BlockMultiplier>{owner_}, scalars.slice(i * lanes, lanes), scan);
      owner_.normalise(points);
      return points;
    }

    const BlockMultiplier& owner_;
    /// Each entry is a power of two times a digit, which a prime order above the digits does not divide.
    bool finite_;
    FixedBase<typename AffineBatch::Members> base_;
  };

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
  mutable std::atomic<std::size_t> generator_requests_ = 0;
  mutable std::once_flag tables_built_;
  mutable std::unique_ptr<const FixedTables> tables_;
};

}  // namespace parcurve::detail
