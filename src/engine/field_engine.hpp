#pragma once

#include <mutex>
#include <optional>

#include "engine/curve_facts.hpp"
#include "engine/engine.hpp"
#include "engine/forms.hpp"
#include "engine/multiplier.hpp"
#include "engine/swu.hpp"
#include "parcurve/group/batch_group.hpp"
#include "parcurve/scalar/fixed_base.hpp"
#include "parcurve/support/declassify.hpp"

namespace parcurve::detail {

/// The tuned path: a Multiplier on affine points that share their inversions or, for a batch too small
/// to pay for those, on the model's projective coordinates.
template <class F, class Model>
class FieldEngine final : public Engine {
  using Form = typename Model::Form;
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;
  static constexpr std::size_t max_table_words = 10;
  /// The lanes take every batch on the CPUs that have such fields.
  static constexpr bool takes_batches = !InlineProducts<F>;

 public:
  /// Batches of `affine_from` requests or more go the affine way.
  FieldEngine(const F& f, const CurveParameters& curve, std::size_t affine_from)
      : model_(f, curve),
        affine_(f, model_.form()),
        projective_(f, model_.form()),
        gx_(words_of(curve.gx, f.words())),
        gy_(words_of(curve.gy, f.words())),
        order_(curve.order),
        cofactor_(curve.cofactor),
        incomplete_(curve.form == EdwardsForm::name &&
                    !form_of<EdwardsForm>(curve).is_complete(curve.modulus)),
        order_bits_(proven_order_bits(curve)),
        multiplier_(f, curve),
        affine_from_(affine_from) {}

  EngineFacts facts() const override {
    return {lanes, sizeof(ElementOf<F>), takes_batches ? affine_from_ : 0, Model::Coordinates::name,
            multiplier_.algorithm()};
  }

  void validate(PointBlock& block) const override {
    Points points = load(block);
    decompress(block, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto on_curve = model_.contains(points[i]);
      const auto neutral = model_.is_neutral(points[i]);
      for (std::size_t lane = 0, at = i * lanes; lane < lanes; ++lane, ++at) {
        if (block.tags[at] != tag_infinity && on_curve.mask(lane) == 0) block.fail(at, Status::not_on_curve);
        if (neutral.mask(lane) != 0) block.tags[at] = tag_infinity;
        if (block.tags[at] != tag_infinity) continue;
        std::copy(gx_.begin(), gx_.end(), block.x(at).begin());
        std::copy(gy_.begin(), gy_.end(), block.y(at).begin());
      }
    }
  }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    // Infinity is multiplied as its stand-in, so that it cannot spoil a shared inversion.
    Points points = load(block);
    model_.enter(points);
    const std::size_t order_bits = has_small_order_vartime(points) ? 0 : order_bits_;
    multiply_points(points, scalars, block.size, order_bits);
    restore_infinities(block, points);
    store(points, block);
  }

  void multiply_generator(PointBlock& block, const Scalars& scalars) const override {
    // The tables take milliseconds to build, which a few requests would not repay.
    if constexpr (takes_batches) {
      if (block.size >= affine_from_ && f().words() <= max_table_words)
        return multiply_by_tables(block, scalars);
    }
    multiply(block, scalars);
  }

  void require_subgroup(PointBlock& block) const override {
    if (order_bits_ != 0 && cofactor_ == 1) return;
    const auto require = [&](std::size_t i, bool inside) {
      if (!inside && block.tags[i] != tag_infinity) block.fail(i, Status::not_in_subgroup);
    };
    if constexpr (std::is_same_v<Form, BinaryForm>) {
      if (order_bits_ != 0 && (cofactor_ == 2 || cofactor_ == 4)) {
        const Points points = load(block);
        for (std::size_t i = 0; i < points.size(); ++i) {
          const auto inside = model_.is_multiple_of(cofactor_.get_ui(), points[i]);
          for (std::size_t lane = 0; lane < lanes; ++lane) require(i * lanes + lane, inside.mask(lane) != 0);
        }
        return;
      }
    }
    PointBlock products = block;
    multiply(products, Scalar(order_));
    for (std::size_t i = 0; i < block.size; ++i) require(i, products.tags[i] == tag_infinity);
  }

  void add(PointBlock& block, PointBlock& others) const override {
    const AffineBatch batch(affine_, divide_up(block.size, lanes));
    Points sums = batch.add(entered(block), entered(others)).members;
    store(sums, block);
  }

  void map_to_curve(const SwuParameters& parameters, const std::uint8_t* uniform, std::size_t stride,
                    PointBlock& block) const override {
    if constexpr (std::is_same_v<Form, WeierstrassForm>) {
      const SwuMap map(f(), parameters);
      const AffineBatch batch(affine_, divide_up(block.size, lanes));
      const auto image = [&](std::size_t offset) {
        Points points = map(uniform + offset, stride, batch.size());
        model_.enter(points);
        return typename AffineBatch::Point(std::move(points));
      };
      Points sums = batch.add(image(0), image(parameters.element_size)).members;
      store(sums, block);
    } else {
      Engine::map_to_curve(parameters, uniform, stride, block);
    }
  }

  void negate(PointBlock& block) const override {
    Points opposites = AffineBatch(affine_, divide_up(block.size, lanes)).negate(entered(block)).members;
    store(opposites, block);
  }

  void find_signs(PointBlock& block) const override {
    // Over GF(p) the sign is y's lowest bit, which the block holds already.
    const Bytes bits = std::is_same_v<Form, BinaryForm> ? signs(load(block)) : Bytes();
    for (std::size_t i = 0; i < block.size; ++i) {
      const Word sign = bits.empty() ? block.y(i)[0] & 1 : bits[i];
      block.tags[i] = (tag_even | sign) & (0 - nonzero_bit(block.tags[i]));
    }
  }

 private:
  const F& f() const { return affine_.field(); }

  Triple<F> generator() const {
    return {f().from_integer(integer_of(gx_)), f().from_integer(integer_of(gy_)), f().one()};
  }

  void multiply_points(Points& points, const Scalars& scalars, std::size_t requests,
                       std::size_t order_bits) const {
    if constexpr (takes_batches) {
      if (requests >= affine_from_) {
        const AffineBatch batch(affine_, points.size());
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
      Triple<F> g = generator();
      model_.enter({&g, 1});
      tables_.emplace(affine_, g, 8 * divide_up(bit_length(order_), 8), order_bits_);
    });
    const AffineBatch batch(affine_, divide_up(block.size, lanes));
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
    store(products, block);
  }

  /// Every Z is 1.
  Points load(PointBlock& block) const {
    Points points(divide_up(block.size, lanes));
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = {f().from_words(block.x(i * lanes, lanes)), f().from_words(block.y(i * lanes, lanes)),
                   f().one()};
    }
    return points;
  }

  void restore_infinities(const PointBlock& block, Points& points) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto finite =
          affine_.choose([&](std::size_t lane) { return nonzero_bit(block.tags[i * lanes + lane]); });
      assign_if(f(), ~finite, points[i][2], f().zero());
    }
  }

  typename AffineBatch::Point entered(PointBlock& block) const {
    Points points = load(block);
    model_.enter(points);
    restore_infinities(block, points);
    return typename AffineBatch::Point(std::move(points));
  }

  void store(Points& points, PointBlock& block) const {
    model_.leave(points);
    const Triple<F> stand_in = generator();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto infinite = affine_.is_infinity(points[i]);
      affine_.assign_if(infinite, points[i], stand_in);
      f().to_words(points[i][0], block.x(i * lanes, lanes));
      f().to_words(points[i][1], block.y(i * lanes, lanes));
      const auto writable = incomplete_ ? model_.contains(points[i]) : ~ChoiceOf<F>();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        block.tags[i * lanes + lane] = tag_uncompressed & ~infinite.mask(lane);
        if (declassified(writable.mask(lane)) == 0) block.fail(i * lanes + lane, Status::no_coordinates);
      }
    }
  }

  Bytes signs(Points points) const {
    model_.to_sign_carriers(points);
    Bytes bits(points.size() * lanes);
    SecretVector<Word> words(lanes * f().words());
    for (std::size_t i = 0; i < points.size(); ++i) {
      f().to_words(points[i][1], words);
      for (std::size_t lane = 0; lane < lanes; ++lane) bits[i * lanes + lane] = words[lane * f().words()] & 1;
    }
    return bits;
  }

  void decompress(PointBlock& block, Points& points) const {
    const auto is_compressed = [&](std::size_t at) { return (block.tags[at] | 1) == tag_odd; };
    const auto compressed_in = [&](std::size_t i) {
      return affine_.choose([&](std::size_t lane) { return is_compressed(i * lanes + lane); });
    };
    std::vector<std::size_t> places;
    Points solved;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!compressed_in(i).any_vartime()) continue;
      places.push_back(i);
      solved.push_back(points[i]);
    }
    if (places.empty()) return;
    model_.solve(solved);
    const Bytes bits = signs(solved);
    for (std::size_t j = 0; j < places.size(); ++j) {
      const std::size_t first = places[j] * lanes;
      const auto flip = affine_.choose(
          [&](std::size_t lane) { return (bits[j * lanes + lane] ^ block.tags[first + lane]) & 1; });
      const auto other = model_.other_y(solved[j]);
      // Where the two solutions coincide, only one of the two tags is valid.
      const auto impossible = compressed_in(places[j]) & flip & equal(f(), other, solved[j][1]);
      assign_if(f(), flip, solved[j][1], other);
      assign_if(f(), compressed_in(places[j]), points[places[j]][1], solved[j][1]);
      f().to_words(points[places[j]][1], block.y(first, lanes));
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (impossible.mask(lane) != 0) block.fail(first + lane, Status::not_on_curve);
      }
    }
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
    invert_all(f(), inverses, f().one());
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = affine_.from_affine(projective_.to_affine(points[i], inverses[i]));
    }
  }

  Model model_;
  typename AffineBatch::Members affine_;
  Group<F, Form, typename Model::Coordinates> projective_;
  std::vector<Word> gx_;
  std::vector<Word> gy_;
  mpz_class order_;
  mpz_class cofactor_;
  /// An Edwards curve with points that have no coordinates.
  bool incomplete_;
  std::size_t order_bits_;
  Multiplier<F, Form> multiplier_;
  std::size_t affine_from_;
  mutable std::once_flag tables_built_;
  mutable std::optional<FixedBase<typename AffineBatch::Members>> tables_;
};

}  // namespace parcurve::detail
