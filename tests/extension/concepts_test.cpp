// What the written concepts promise: they are enough for every algorithm, and a misspelt hook fails them.
#include "parcurve/parts.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {

struct Negating : GmpField {
  using GmpField::GmpField;
  Element neg(const Element& a) const { return ++*calls, sub(0, a); }
  std::shared_ptr<int> calls = std::make_shared<int>();
};
struct MisspeltNegation : GmpField {
  Element negate(const Element& a) const;
};
struct MisspeltTripling {};
struct MisspeltTraits {};
struct UndeclaredTripling {};

}  // namespace parcurve::test

namespace parcurve {
template <>
inline constexpr FastPaths fast_paths<test::Negating>{.neg = true};
template <>
inline constexpr FastPaths fast_paths<test::MisspeltNegation>{.neg = true};

template <>
struct formula::Formulas<test::MisspeltTripling, WeierstrassForm> : Formulas<Jacobian, WeierstrassForm> {
  static constexpr Traits traits{.triple = true};
  static Triple<GmpField> tripple(const auto& curve, const Triple<GmpField>& p);
};
template <>
struct formula::Formulas<test::UndeclaredTripling, TriplingForm> : Formulas<Jacobian, TriplingForm> {
  static constexpr Traits traits{};
};
template <>
struct formula::Formulas<test::MisspeltTraits, WeierstrassForm> : CubicFormulas<3>, PowersOfZ<2, 3> {
  static constexpr Traits trait{};
  static Triple<GmpField> lift(const auto& curve, const mpz_class& x, const mpz_class& y);
  static Triple<GmpField> twice(const auto& curve, const Triple<GmpField>& p);
  static Triple<GmpField> add(const auto& curve, const Triple<GmpField>& p, const auto& q);
};
}  // namespace parcurve

namespace parcurve::test {
namespace {

static_assert(Field<Negating> && !Field<MisspeltNegation>);
static_assert(CoordinateSystem<Jacobian, TriplingForm, GmpField>);
static_assert(!CoordinateSystem<MisspeltTripling, WeierstrassForm, GmpField>);
static_assert(!CoordinateSystem<UndeclaredTripling, TriplingForm, GmpField>);
static_assert(!CoordinateSystem<MisspeltTraits, WeierstrassForm, GmpField>);
static_assert(!CoordinateSystem<Jacobian, EdwardsForm, GmpField>);
static_assert(CurveForm<EdwardsForm, GmpField> && !CurveForm<Jacobian, GmpField>);
static_assert(PointGroup<CountingGroup> && !SelectingGroup<CountingGroup>);

template <class G>
concept TakesALadder = requires(const G& g, const Scalar& k) { ladder(g, k, g.infinity()); };
static_assert(!TakesALadder<CountingGroup> && TakesALadder<Group<GmpField, WeierstrassForm, Jacobian>>);

TEST(FastPaths, ADeclaredOneIsTaken) {
  const Negating f(23);
  const Group<Negating, WeierstrassForm, Jacobian> group(f, {1, 1});
  EXPECT_EQ(group.negate(group.point(0, 1)).y, 22);
  EXPECT_EQ(*f.calls, 1);
}

/// Runs every algorithm and two strategies, and gives each product to `expect`.
template <SelectingGroup G>
void run_every_algorithm(const G& group, const Scalar& k, const typename G::Point& p, const auto& expect) {
  expect(window(group, k, p));
  for (const std::size_t width : {2, 3, 8}) expect(window(group, k, p, 0, width));
  for (const std::size_t width : {1, 9}) EXPECT_THROW(window(group, k, p, 0, width), std::invalid_argument);
  expect(ladder(group, k, p));
  expect(FixedBase(group, p, k.width()).multiply(k));
  expect(left_to_right_vartime(group, k, p));
  expect(right_to_left_vartime(group, k, p));
  expect(naf_vartime(group, k, p));
  expect(wnaf_vartime(group, k, p));
  expect(double_base_vartime(group, k, p));
  expect(parallel_right_to_left_vartime(group, k, p, 2));
  expect(parallel_naf_vartime(group, k, p, 2));
  expect(sum_of_products_vartime(group, Scalar(2 * k.to_integer_vartime()), p, k, group.negate(p)));
  const auto by_ladder = [](const G& g, const Scalar& part, const auto& q) { return ladder(g, part, q); };
  expect(multiply_all(Split{}, group, {&k, 1}, std::vector{p}, by_ladder, 2)[0]);
  expect(multiply_all(Precompute{}, group, {&k, 1}, std::vector{p}, by_ladder, 2)[0]);
}

/// The integers under addition, with nothing that the concepts do not name.
struct Integers {
  struct Point {
    long value;
  };
  static std::size_t team_size() { return 1; }
  static Point infinity() { return {0}; }
  static Point from_affine(Point p) { return p; }
  static Point negate(Point p) { return {-p.value}; }
  static Point twice(Point p, Inputs /*inputs*/ = Inputs::any) { return {2 * p.value}; }
  static Point triple(Point p) { return {3 * p.value}; }
  static Point add(Point p, Point q, Inputs /*inputs*/ = Inputs::any) { return {p.value + q.value}; }
  static Point add_vartime(Point p, Point q) { return add(p, q); }
  static bool choose(const auto& bit) { return bit(0) != 0; }
  static void assign_if(bool chosen, Point& target, Point source) { target = chosen ? source : target; }
};

TEST(GroupConcepts, AreEnoughForEveryAlgorithm) {
  for (const long k : {0, 1, 2, 31, 32, 0xc0ffee})
    run_every_algorithm(Integers(), Scalar(k), {7}, [&](Integers::Point q) { EXPECT_EQ(q.value, 7 * k); });
}

/// One batch holds every point of the curve, infinity included.
template <class F, class Form>
void expect_every_algorithm_on_a_batch(const Reference& r) {
  using Batch = BatchGroup<F, Form>;
  const typename Batch::Members members(F(r.curve.modulus), {r.curve.a, r.curve.b});
  const std::vector<Xy> points = r.all_points();
  const Batch group(members, points.size());
  typename Batch::Point all;
  for (const Xy& p : points)
    all.members.push_back(p ? members.from_affine(members.point(p->first, p->second)) : members.infinity());
  for (const int k : {0, 1, 6, 77}) {
    run_every_algorithm(group, Scalar(k), all, [&](const typename Batch::Point& products) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        const auto q = members.to_affine(products.members[i]);
        const Xy xy = std::pair{members.field().to_integer(q.x), members.field().to_integer(q.y)};
        ASSERT_EQ(q.infinity.any_vartime() ? Xy() : xy, r.multiply(k, points[i])) << r.curve.form << ' ' << k;
      }
    });
  }
}

TEST(GroupConcepts, EveryAlgorithmRunsOnABatchGroup) {
  for (const Reference& r : tiny_curves()) {
    if (r.curve.form == "weierstrass") expect_every_algorithm_on_a_batch<LaneField<28>, WeierstrassForm>(r);
    if (r.curve.form == "binary") expect_every_algorithm_on_a_batch<ClmulField<64>, BinaryForm>(r);
  }
}

}  // namespace
}  // namespace parcurve::test
