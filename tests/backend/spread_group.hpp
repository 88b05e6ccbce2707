#pragma once

#include "backend/avx512/lanes_executor.hpp"
#include "backend/ifma_model.hpp"
#include "parcurve/parts.hpp"

namespace parcurve::test {

/// Sets `x` to that of k G, by the lanes executor on the model of IFMA. The curve is a Weierstrass one.
inline void multiply_in_modelled_lanes(const CurveParameters& curve, const Scalar& k,
                                       std::span<detail::Word> x) {
  using F = detail::SpreadField<256>;
  const F f(curve.modulus, model_ifma_kernels);
  const WeierstrassForm form{curve.a, curve.b};
  const auto schedule = [&](detail::Operation operation) {
    return detail::schedule_formula<Homogeneous>(curve.modulus, form, operation,
                                                 detail::SpreadProgram<F>::multipliers);
  };
  const detail::ProgramRunner<F, 3> runner(
      detail::Programs<F>::compile<detail::SpreadProgram<F>>(f, 1, schedule));
  const struct {
    const F& field;
  } equation{f};
  const AffinePoint<F> g{f.from_integer(curve.gx), f.from_integer(curve.gy)};
  // Double and always add, for a scalar whose top bit is set.
  std::array p{g.x, g.y, f.one()};
  for (std::size_t bit = k.width() - 1; bit-- > 0;) {
    p = runner.twice(equation, p);
    const auto sum = runner.add(equation, p, g);
    for (std::size_t i = 0; i < p.size(); ++i) f.assign_if(Choice<>::from_bit(k.bits(bit)), p[i], sum[i]);
  }
  f.assign_if(f.is_zero(p[2]), p[2], f.one());
  f.to_words(f.mul(p[0], f.inv(p[2])), x);
}

}  // namespace parcurve::test
