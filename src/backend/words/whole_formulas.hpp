#pragma once

#include "backend/words/shaped_field.hpp"
#include "parcurve/coordinates/jacobian.hpp"
#include "parcurve/curve/weierstrass.hpp"
#include "parcurve/executor/serial.hpp"
#include "parcurve/scalar/x_ladder.hpp"

/// On a ShapedField, a formula that has a generated routine runs as that.
namespace parcurve::detail {

template <std::size_t Bits, std::size_t Capacity>
class Runner<Serial, WordField<Bits, ShapedPrime<Capacity>>, WeierstrassForm, Jacobian> {
  using F = ShapedField<Bits>;
  using Law = Formulas<Jacobian, WeierstrassForm>;
  using Curve = Equation<F, WeierstrassForm>;

 public:
  Runner(const Curve& curve, const WeierstrassForm& /*form*/, Serial /*executor*/) {
    const PrimeRoutines& routines = curve.field.arithmetic().routines();
    twice_ = curve.a4_is_zero          ? routines.twice_a_zero
             : curve.a4_is_minus_three ? routines.twice_a_minus_three
                                       : routines.twice_any_a;
  }
  static std::size_t team_size() { return 1; }

  Triple<F> twice(const Curve& curve, const Triple<F>& p) const {
    return twice_ != nullptr ? run(twice_, curve, p, curve.a4) : twice_as_written(curve, p);
  }
  static Triple<F> add(const Curve& curve, const Triple<F>& p, const Triple<F>& q) {
    Routine* const routine = curve.field.arithmetic().routines().add;
    return routine != nullptr ? run(routine, curve, p, q[0]) : add_as_written(curve, p, q);
  }
  static Triple<F> add(const Curve& curve, const Triple<F>& p, const AffinePoint<F>& q) {
    Routine* const routine = curve.field.arithmetic().routines().add_affine;
    return routine != nullptr ? run(routine, curve, p, q.x) : add_as_written(curve, p, q);
  }

 private:
  static Triple<F> run(Routine* routine, const Curve& curve, const Triple<F>& p, const ElementOf<F>& other) {
    Triple<F> result;
    curve.field.arithmetic().run(routine, result[0], p[0], other);
    return result;
  }
  [[gnu::noinline]] static Triple<F> twice_as_written(const Curve& curve, const Triple<F>& p) {
    return Law::twice(curve, p);
  }
  [[gnu::noinline]] static Triple<F> add_as_written(const Curve& curve, const Triple<F>& p, const auto& q) {
    return Law::add(curve, p, q);
  }

  Routine* twice_;
};

template <>
struct LadderSteps<ShapedField<256>, MontgomeryForm> {
  using F = ShapedField<256>;

  static void take(const F& f, const MontgomeryForm& form, const ElementOf<F>& x, XPoint<F>& p, XPoint<F>& q,
                   std::span<const ChoiceOf<F>> swaps) {
    Routine* const step = f.arithmetic().routines().ladder_step;
    const mpz_class a24 = ladder_constant(form, f.modulus());
    if (step == nullptr || bit_length(a24) > 32) return take_ladder_steps(f, form, x, p, q, swaps);
    std::array points{p.x, p.z, q.x, q.z};
    for (ElementOf<F>& coordinate : points) f.arithmetic().make_least(coordinate);
    const std::array others{x, ElementOf<F>(a24)};
    for (const ChoiceOf<F>& swap : swaps) f.arithmetic().run(step, points[0], points[0], others[0], swap);
    p = {points[0], points[1]};
    q = {points[2], points[3]};
  }
};

}  // namespace parcurve::detail
