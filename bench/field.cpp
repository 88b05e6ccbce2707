// The family field/: one operation in a curve's field. A lane field counts each lane as an item.
#include "parcurve/parts.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

template <class Plain, class F>
void add_field_operations(Suite& suite, const Curve& curve, std::string_view name) {
  if (curve.parameters().field_bits() > F::max_bits) return;
  const auto add = [&](const char* operation, auto apply) {
    suite.add({"field", curve.name(), std::string(name), operation}, [=] {
      const CurveParameters& c = curve.parameters();
      const Plain plain(c.modulus);
      const auto f = std::make_shared<const F>(c.modulus);
      const mpz_class x = c.gy;
      const mpz_class y = c.gy ^ 1 ^ (c.gy >> 1);
      using Element = typename F::Element;
      const auto operands =
          std::make_shared<std::array<Element, 2>>(std::array{f->from_integer(x), f->from_integer(y)});
      check(f->to_integer(apply(*f, (*operands)[0], (*operands)[1])) ==
            plain.to_integer(apply(plain, plain.from_integer(x), plain.from_integer(y))));
      return timed(F::lanes, [=] { return &((*operands)[0] = apply(*f, (*operands)[0], (*operands)[1])); });
    });
  };
  add("add", [](const auto& f, const auto& a, const auto& b) { return f.add(a, b); });
  add("mul", [](const auto& f, const auto& a, const auto& b) { return f.mul(a, b); });
  if (!suite.full() && !suite.custom()) return;
  add("sqr", [](const auto& f, const auto& a, const auto& /*b*/) { return f.sqr(a); });
  add("inv", [](const auto& f, const auto& a, const auto& /*b*/) { return f.inv(a); });
}

}  // namespace

void add_field_family(Suite& suite) {
  using PlainBinary = BinaryField<ShiftAndAdd, BitReduction>;
  for (const Curve& curve : suite.curves({"brainpoolP160r1", "secp192r1", "brainpoolP256r1",
                                          "brainpoolP384r1", "brainpoolP512r1", "sect163r2", "sect283k1"})) {
    if (curve.parameters().is_binary()) {
      add_field_operations<PlainBinary, ClmulField<2048>>(suite, curve, "clmul");
      add_field_operations<PlainBinary, BinaryField<LeftToRightComb>>(suite, curve, "comb-left");
      add_field_operations<PlainBinary, BinaryField<LeftToRightComb, BitReduction>>(suite, curve,
                                                                                    "comb-left-bitwise");
      add_field_operations<PlainBinary, BinaryField<RightToLeftComb>>(suite, curve, "comb-right");
      add_field_operations<PlainBinary, BinaryField<ShiftAndAdd>>(suite, curve, "shift-add");
      add_field_operations<PlainBinary, ClmulField<576, 8>>(suite, curve, "lanes");
    } else {
      add_field_operations<GmpField, FixedField<256>>(suite, curve, "fixed");
      add_field_operations<GmpField, FixedField<576>>(suite, curve, "fixed");
      add_field_operations<GmpField, FixedField<2048>>(suite, curve, "fixed");
      add_field_operations<GmpField, GmpField>(suite, curve, "gmp");
      add_field_operations<GmpField, IntegerField<DigitInteger>>(suite, curve, "digits");
      add_field_operations<GmpField, IntegerField<BitInteger>>(suite, curve, "bits");
      add_field_operations<GmpField, LaneField<256>>(suite, curve, "lanes");
      add_field_operations<GmpField, LaneField<575>>(suite, curve, "lanes");
    }
  }
}

}  // namespace parcurve::bench
