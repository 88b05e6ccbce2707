#pragma once

#include "engine/block_multiplier.hpp"
#include "engine/engine.hpp"
#include "engine/swu.hpp"
#include "engine/validation.hpp"

namespace parcurve::detail {

/// The Engine of a curve whose points have both coordinates.
template <class F, class Model>
class FieldEngine final : public Engine {
  using Form = typename Model::Form;
  using AffineBatch = BatchGroup<F, Form>;
  using Points = SecretVector<Triple<F>>;
  static constexpr std::size_t lanes = F::lanes;

 public:
  /// Blocks of `affine_from` requests or more go the affine way.
  FieldEngine(const F& f, const CurveParameters& curve, std::size_t affine_from)
      : curve_(f, curve), products_(curve_, curve, affine_from) {}

  EngineFacts facts() const override {
    return {lanes, sizeof(ElementOf<F>), products_.affine_from(), Model::Coordinates::name,
            products_.algorithm()};
  }

  void validate(PointBlock& block) const override { validate_block(curve_, block); }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    products_.multiply(block, scalars);
  }
  void multiply_generator(PointBlock& block, const Scalars& scalars) const override {
    products_.multiply_generator(block, scalars);
  }

  void require_subgroup(PointBlock& block) const override {
    const mpz_class cofactor = products_.proven_cofactor();
    if (cofactor == 1) return;
    const auto require = [&](std::size_t i, bool inside) {
      if (!inside && block.tags[i] != tag_infinity) block.fail(i, Status::not_in_subgroup);
    };
    if constexpr (std::is_same_v<Form, BinaryForm>) {
      if (cofactor == 2 || cofactor == 4) {
        const Points points = curve_.load(block);
        for (std::size_t i = 0; i < points.size(); ++i) {
          const auto inside = curve_.model.is_multiple_of(cofactor.get_ui(), points[i]);
          for (std::size_t lane = 0; lane < lanes; ++lane) require(i * lanes + lane, inside.mask(lane) != 0);
        }
        return;
      }
    }
    PointBlock products = block;
    multiply(products, Scalar(products_.order()));
    for (std::size_t i = 0; i < block.size; ++i) require(i, products.tags[i] == tag_infinity);
  }

  void add(PointBlock& block, PointBlock& others) const override {
    const AffineBatch batch = curve_.batch_for(block);
    Points sums = batch.add(curve_.entered(block), curve_.entered(others)).members;
    curve_.store(sums, block);
  }

  void map_to_curve(const SwuParameters& parameters, const std::uint8_t* uniform, std::size_t stride,
                    PointBlock& block) const override {
    if constexpr (std::is_same_v<Form, WeierstrassForm>) {
      const SwuMap map(curve_.field(), parameters);
      const AffineBatch batch = curve_.batch_for(block);
      const auto image = [&](std::size_t offset) {
        Points points = map(uniform + offset, stride, batch.size());
        curve_.model.enter(points);
        return typename AffineBatch::Point(std::move(points));
      };
      Points sums = batch.add(image(0), image(parameters.element_size)).members;
      curve_.store(sums, block);
    } else {
      Engine::map_to_curve(parameters, uniform, stride, block);
    }
  }

  void negate(PointBlock& block) const override {
    Points opposites = curve_.batch_for(block).negate(curve_.entered(block)).members;
    curve_.store(opposites, block);
  }

  void find_signs(PointBlock& block) const override {
    // Over GF(p) the sign is y's lowest bit, which the block holds already.
    const Bytes bits = std::is_same_v<Form, BinaryForm> ? curve_.signs(curve_.load(block)) : Bytes();
    for (std::size_t i = 0; i < block.size; ++i) {
      const Word sign = bits.empty() ? block.y(i)[0] & 1 : bits[i];
      block.tags[i] = (tag_even | sign) & (0 - nonzero_bit(block.tags[i]));
    }
  }

 private:
  WorkingCurve<F, Model> curve_;
  BlockMultiplier<F, Model> products_;
};

}  // namespace parcurve::detail
