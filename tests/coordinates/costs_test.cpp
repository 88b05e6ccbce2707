#include <filesystem>

#include "research/catalogue.hpp"
#include "research/schedules.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
struct HalvingField : CountingField<GmpField> {
  using CountingField::CountingField;
  Element half(const Element& a) const { return (a + a % 2 * modulus()) / 2; }
};
}  // namespace parcurve::test

template <>
inline constexpr parcurve::FastPaths parcurve::fast_paths<parcurve::test::HalvingField>{.half = true,
                                                                                        .mul_constant = true};

namespace parcurve::test {
namespace {

using detail::Constants;
using detail::Operation;

/// Every "cost:" comment in the formulas' headers.
std::string documented_costs() {
  std::string costs;
  for (const auto& entry :
       std::filesystem::directory_iterator(PARCURVE_SOURCE "/include/parcurve/coordinates")) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (line.find("/// cost: ") != std::string::npos) costs += line + '\n';
    }
  }
  return costs;
}

template <class Form, class Coordinates>
std::string counted_costs() {
  using Plain = std::conditional_t<std::is_same_v<Form, BinaryForm>, BinaryField<ShiftAndAdd>, GmpField>;
  using Law = formula::Formulas<Coordinates, Form>;
  OperationCounts counts;
  const CountingField<Plain> f(Plain(std::is_same_v<Form, BinaryForm> ? 0b100101 : 23), counts);
  const formula::Equation<CountingField<Plain>, Form> curve(f, detail::form_of<Form>({.a = 4, .b = 5}));
  const auto p = Law::lift(curve, f.from_integer(2), f.from_integer(3));
  std::string text = "/// cost: " + std::string(Form::name) + " " + std::string(Coordinates::name);
  const auto count = [&](const char* name, auto operation) {
    counts = {};
    operation();
    text += name + counts.to_string();
  };
  count(": double ", [&] { Law::twice(curve, p); });
  count("; add ", [&] { Law::add(curve, p, p); });
  count("; mixed ", [&] { Law::add(curve, p, AffinePoint<CountingField<Plain>>{p[0], p[1]}); });
  if constexpr (Law::traits.triple) count("; triple ", [&] { Law::triple(curve, p); });
  std::erase(text, '+');
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             text.end());
  return text + '\n';
}

TEST(Costs, TheCommentsMatchACountingField) {
  const std::string documented = documented_costs();
  detail::each_law(
      [&]<class Form, class Coordinates>(std::type_identity<Form>, std::type_identity<Coordinates>) {
        const std::string counted = counted_costs<Form, Coordinates>();
        EXPECT_NE(documented.find(counted), std::string::npos) << counted;
      });
}

template <class Form>
void expect_halving_changes_neither_cost_nor_point(const Form& form) {
  const auto doubled = [&]<class F>(std::type_identity<F>) {
    OperationCounts counts;
    const Group<F, Form, Jacobian> group(F(GmpField(1009), counts), form);
    const auto p = group.twice({2, 3, 5});
    const std::string cost = counts.to_string();
    return std::tuple{cost, group.to_affine(p).x, group.to_affine(p).y};
  };
  EXPECT_EQ(doubled(std::type_identity<HalvingField>()),
            doubled(std::type_identity<CountingField<GmpField>>()));
}

TEST(Costs, TheJacobianDoublingIsTheSameOnAFieldThatHalves) {
  for (const int a : {0, -3, 4}) expect_halving_changes_neither_cost_nor_point(WeierstrassForm{a, 5});
  expect_halving_changes_neither_cost_nor_point(MontgomeryForm{4, 5});
  expect_halving_changes_neither_cost_nor_point(TriplingForm{4});
}

/// Levels for 1 to 5 multipliers, from an exhaustive search made apart from this library.
TEST(Schedules, ReachTheKnownMinima) {
  struct Case {
    const char* form;
    const char* coordinates;
    Operation operation;
    std::string free;
    std::string counted;
  };
  const std::vector<Case> cases{{"tripling", "homogeneous", Operation::twice, "11 6 4 3 3", "13 7 5 4 4"},
                                {"tripling", "homogeneous", Operation::add, "14 7 5 4 4", "15 8 5 5 5"},
                                {"tripling", "homogeneous", Operation::mixed_add, "11 6 5 4 4", "12 6 5 5 5"},
                                {"tripling", "complete", Operation::add, "12 6 4 3 3", "15 8 5 4 4"},
                                {"tripling", "complete", Operation::twice, "11 6 4 3 3", "14 7 5 4 3"},
                                {"tripling", "lopez-dahab", Operation::twice, "12 6 5 4 4", "14 7 5 5 5"},
                                {"tripling", "lopez-dahab", Operation::add, "17 9 6 6 5", "18 9 7 6 5"},
                                {"tripling", "lopez-dahab", Operation::mixed_add, "13 7 6 5 5", "14 7 6 5 5"},
                                {"tripling", "jacobian", Operation::twice, "10 5 4 4 4", "12 6 5 5 5"},
                                {"tripling", "jacobian", Operation::add, "17 9 6 5 5", "18 9 7 6 6"},
                                {"tripling", "jacobian", Operation::mixed_add, "12 6 5 5 5", "13 7 6 6 6"},
                                {"tripling", "jacobian", Operation::triple, "12 6 6 6 6", "14 7 6 6 6"},
                                {"montgomery", "homogeneous", Operation::twice, "10 5 4 3 3", "12 6 4 4 4"},
                                {"montgomery", "homogeneous", Operation::add, "14 7 5 4 4", "16 8 6 5 5"},
                                {"montgomery", "complete", Operation::add, "12 6 4 3 3", "17 9 6 5 4"},
                                {"weierstrass", "homogeneous", Operation::twice, "11 6 4 3 3", "12 6 4 4 4"},
                                {"weierstrass", "homogeneous", Operation::add, "14 7 5 4 4", "14 7 5 4 4"}};
  for (const Case& c : cases) {
    for (const Constants constants : {Constants::free, Constants::counted}) {
      std::string levels;
      for (std::size_t k = 1; k <= 5; ++k) {
        levels +=
            (k > 1 ? " " : "") +
            std::to_string(schedule_named(c.form, c.coordinates, c.operation, k, constants).levels.size());
      }
      EXPECT_EQ(levels, constants == Constants::free ? c.free : c.counted)
          << c.form << ' ' << c.coordinates << ' ' << static_cast<int>(c.operation);
    }
  }
}

TEST(Schedules, CarryingTheSquareOfZSavesADoublingALevel) {
  for (const char* form : {"weierstrass", "tripling"})
    EXPECT_EQ(schedule_named(form, "xyzz", Operation::twice, 4, Constants::free).levels.size(), 3) << form;
}

}  // namespace
}  // namespace parcurve::test
