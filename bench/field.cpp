// The family field/: one operation in a curve's field. A lane field counts each lane as an item.
#include "research/catalogue.hpp"
#include "suite.hpp"

namespace parcurve::bench {
namespace {

template <class Plain, class F>
void add_operations(Suite& suite, const Curve& curve, std::string_view name) {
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
  using detail::FieldKind;
  using PlainBinary = BinaryField<ShiftAndAdd, BitReduction>;
  for (const Curve& curve : suite.curves({"brainpoolP160r1", "secp192r1", "brainpoolP256r1",
                                          "brainpoolP384r1", "brainpoolP512r1", "sect163r2", "sect283k1"})) {
    const bool binary = curve.parameters().is_binary();
    const auto add = [&]<std::size_t I>(std::integral_constant<std::size_t, I>) {
      constexpr auto entry = std::get<I>(detail::field_catalogue);
      using F = typename decltype(entry)::Type;
      if constexpr (entry.kind != FieldKind::lanes_executor) {
        if (binary != (entry.kind == FieldKind::binary)) return;
        add_operations<std::conditional_t<entry.kind == FieldKind::binary, PlainBinary, GmpField>, F>(
            suite, curve, entry.name);
      }
    };
    [&]<std::size_t... I>(std::index_sequence<I...>) { (add(std::integral_constant<std::size_t, I>()), ...); }
    (std::make_index_sequence<detail::field_count>());
    if (binary) {
      add_operations<PlainBinary, ClmulField<576, 8>>(suite, curve, "lanes");
    } else {
      add_operations<GmpField, LaneField<256>>(suite, curve, "lanes");
      add_operations<GmpField, LaneField<575>>(suite, curve, "lanes");
    }
  }
}

}  // namespace parcurve::bench
