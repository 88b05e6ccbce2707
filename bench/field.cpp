// field/CURVE/FIELD/OPERATION: one operation in the curve's field. A lane field counts each lane as an item.
#include "parcurve/field/fixed_field.hpp"
#include "parcurve/field/gmp_field.hpp"
#include "parcurve/field/lane_field.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

template <class F>
void add_operations(const Curve& curve, const std::string& name) {
  const auto add_one = [&](const char* operation, auto apply) {
    add({"field", curve.name(), name, operation}, [=](benchmark::State& state) {
      const CurveParameters& c = curve.parameters();
      const F f(c.modulus);
      const GmpField reference(c.modulus);
      auto a = f.from_integer(c.gx);
      const auto b = f.from_integer(c.gy);
      check(f.to_integer(apply(f, a, b)) == apply(reference, c.gx, c.gy));
      measure(state, F::lanes, [&] { return &(a = apply(f, a, b)); });
    });
  };
  add_one("add", [](const auto& f, const auto& a, const auto& b) { return f.add(a, b); });
  add_one("mul", [](const auto& f, const auto& a, const auto& b) { return f.mul(a, b); });
  add_one("sqr", [](const auto& f, const auto& a, const auto& /*b*/) { return f.sqr(a); });
  add_one("inv", [](const auto& f, const auto& a, const auto& /*b*/) { return f.inv(a); });
}

}  // namespace

void add_field_family(const Settings& settings) {
  for (const Curve& curve : settings.curves({"secp256r1", "brainpoolP256r1", "brainpoolP512r1"})) {
    add_operations<GmpField>(curve, "gmp");
    if (curve.parameters().field_bits() <= 256) {
      add_operations<FixedField<256>>(curve, "fixed");
      add_operations<LaneField<256>>(curve, "lanes");
    } else {
      add_operations<FixedField<576>>(curve, "fixed");
      add_operations<LaneField<576>>(curve, "lanes");
    }
  }
}

}  // namespace parcurve::bench
