#pragma once

#include "engine/engine.hpp"
#include "engine/model/forms.hpp"
#include "engine/multiply/when_repaid.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/scalar/x_ladder.hpp"

namespace parcurve::detail {

/// The function of RFC 7748: x to x, on the curve or its twist, with infinity as zero. Every x is valid.
template <class F>
class XEngine final : public Engine {
 public:
  /// Tables for the curve's generator, of whose products only x is read. It is zero for infinity.
  using MakeTables = std::unique_ptr<const FixedTables>(const F& f, const CurveParameters& curve,
                                                        std::size_t affine_from);

  XEngine(F f, const CurveParameters& curve, std::size_t affine_from, MakeTables* tables,
          TakeLadderSteps<F>* steps = LadderSteps<F, MontgomeryForm>::take)
      : f_(std::move(f)),
        curve_(curve),
        form_(form_of<MontgomeryForm>(curve)),
        affine_from_(affine_from),
        make_tables_(tables),
        take_steps_(steps) {}

  EngineFacts facts() const override {
    return {.lanes = F::lanes,
            .element_bytes = sizeof(ElementOf<F>),
            .affine_from = 0,
            .coordinates = "x-only",
            .algorithm = "ladder",
            .speed = F::max_bits <= 256 ? EngineFacts().speed : 45};
  }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    SecretVector<ElementOf<F>> xs;
    SecretVector<ElementOf<F>> zs;
    for (std::size_t first = 0; first < block.size; first += F::lanes) {
      const auto product = climb_ladder(f_, form_, scalars.slice(first, F::lanes),
                                        f_.from_words(block.x(first, F::lanes)), take_steps_);
      xs.push_back(product.x);
      zs.push_back(product.z);
    }
    invert_all(f_, zs, f_.one());
    std::ranges::fill(block.ys, 0);
    for (std::size_t i = 0; i < xs.size(); ++i)
      f_.to_words(f_.mul(xs[i], zs[i]), block.x(i * F::lanes, F::lanes));
  }

  void multiply_generator(PointBlock& block, const Scalars& scalars) const override {
    const FixedTables* const tables =
        generator_tables_.after(block.size, usual_tables_from / generator_head_start,
                                [&] { return make_tables_(f_, curve_, affine_from_); });
    tables != nullptr ? tables->multiply(block, scalars) : multiply(block, scalars);
  }

  void validate(PointBlock& /*block*/) const override {}
  void require_subgroup(PointBlock& /*block*/) const override {}
  void find_signs(PointBlock& /*block*/) const override {}

 private:
  F f_;
  CurveParameters curve_;
  MontgomeryForm form_;
  std::size_t affine_from_;
  MakeTables* make_tables_;
  TakeLadderSteps<F>* take_steps_;
  WhenRepaid<FixedTables> generator_tables_;
};

}  // namespace parcurve::detail
