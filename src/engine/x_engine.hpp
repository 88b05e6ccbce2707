#pragma once

#include "engine/engine.hpp"
#include "engine/model/forms.hpp"
#include "parcurve/field/shared_inversion.hpp"
#include "parcurve/scalar/x_ladder.hpp"

namespace parcurve::detail {

/// The function of RFC 7748: x to x, on the curve or its twist, with infinity as zero. Every x is valid.
template <class F>
class XEngine final : public Engine {
 public:
  XEngine(F f, const CurveParameters& curve) : f_(std::move(f)), form_(form_of<MontgomeryForm>(curve)) {}

  EngineFacts facts() const override { return {F::lanes, sizeof(ElementOf<F>), 0, "x-only", "ladder"}; }

  void multiply(PointBlock& block, const Scalars& scalars) const override {
    SecretVector<ElementOf<F>> xs;
    SecretVector<ElementOf<F>> zs;
    for (std::size_t first = 0; first < block.size; first += F::lanes) {
      const auto product = climb(scalars.slice(first, F::lanes), f_.from_words(block.x(first, F::lanes)));
      xs.push_back(product.x);
      zs.push_back(product.z);
    }
    invert_all(f_, zs, f_.one());
    std::ranges::fill(block.ys, 0);
    for (std::size_t i = 0; i < xs.size(); ++i)
      f_.to_words(f_.mul(xs[i], zs[i]), block.x(i * F::lanes, F::lanes));
  }

  void validate(PointBlock& /*block*/) const override {}
  void require_subgroup(PointBlock& /*block*/) const override {}
  void find_signs(PointBlock& /*block*/) const override {}

 private:
  XPoint<F> climb(const Scalars& k, const ElementOf<F>& x) const { return x_ladder(f_, form_, k, x); }
  [[gnu::flatten]] XPoint<F> climb(const Scalars& k, const ElementOf<F>& x) const
    requires InlineProducts<F>
  {
    return x_ladder(f_, form_, k, x);
  }

  F f_;
  MontgomeryForm form_;
};

}  // namespace parcurve::detail
