// The forms, coordinate systems, executors and groups.
#include <parcurve/parts.hpp>

#include "check.hpp"
#include "reference.hpp"

using namespace parcurve;
using namespace released;

namespace {

template <class Coordinates>
constexpr bool is(std::string_view name, int x_power, int y_power) {
  return Coordinates::name == name && Coordinates::x_power == x_power && Coordinates::y_power == y_power;
}
static_assert(is<Affine>("affine", 0, 0) && is<Homogeneous>("homogeneous", 1, 1));
static_assert(is<Jacobian>("jacobian", 2, 3) && is<LopezDahab>("lopez-dahab", 1, 2));
static_assert(is<Extended>("extended", 1, 1) && is<CompleteHomogeneous>("complete", 1, 1));
static_assert(CompleteHomogeneous::needs_odd_order && int(Inputs::any) == 0 && int(Inputs::ordinary) == 1);
static_assert(WeierstrassForm::name == "weierstrass" && !WeierstrassForm::has_b && !WeierstrassForm::has_a2);
static_assert(MontgomeryForm::name == "montgomery" && MontgomeryForm::has_b && MontgomeryForm::has_a2);
static_assert(TriplingForm::name == "tripling" && !TriplingForm::has_b && TriplingForm::has_a2);
static_assert(EdwardsForm::name == "edwards" && BinaryForm::name == "binary");
static_assert(CubicForm<TriplingForm> && !CubicForm<EdwardsForm> && !CubicForm<BinaryForm>);
static_assert(Serial::name == "serial" && Lanes::name == "lanes" && Tasks<4>::name == "tasks");

WeierstrassForm p256_form() { return {-3, number(hex::b)}; }

/// 3^2 b = 2^3 + 2^2 a + 2, over a small prime, whose lane kernels compile quickly.
PlainCubic small_montgomery() { return {(mpz_class(1) << 61) - 1, 2, 2, 1, {2, 3}}; }

template <class G, class Plain>
void check_group(const G& group, const Plain& plain) {
  const auto g = group.point(plain.g.first, plain.g.second);
  const typename G::Point six = group.triple(group.twice(group.from_affine(g)));
  CHECK(xy_of(group, group.add(six, g)) == times(plain, 7));
}

template <class... Coordinates, class F, class Form, class Plain>
void check_systems(const F& f, const Form& form, const Plain& plain) {
  (check_group(Group<F, Form, Coordinates>(f, form), plain), ...);
}

void cubics() {
  const GmpField f(p256().p);
  check_systems<Affine, Homogeneous, Jacobian, LopezDahab, CompleteHomogeneous>(f, p256_form(), p256());
  const PlainCubic m = small_montgomery();
  check_systems<Affine, Homogeneous, CompleteHomogeneous>(GmpField(m.p), MontgomeryForm{.a = 2, .b = 2}, m);
  // 7^2 = 1^3 + 3a (1 + 1)^2.
  check_systems<Jacobian, LopezDahab>(f, TriplingForm{.a = 4}, PlainCubic{f.modulus(), 1, 12, 24, {1, 7}});

  const auto holds = [](const Cubic& c, const std::array<mpz_class, 4>& expected) {
    return std::array{c.b, c.a2, c.a4, c.a6} == expected;
  };
  CHECK(holds({1, 2, 3, 4}, {1, 2, 3, 4}) && holds(WeierstrassForm{.a = 5, .b = 7}.cubic(), {1, 0, 5, 7}));
  CHECK(holds(MontgomeryForm{5, 7}.cubic(), {7, 5, 1, 0}) && holds(TriplingForm{5}.cubic(), {1, 15, 30, 15}));
}

void weierstrass_map() {
  const PlainCubic m = small_montgomery();
  const GmpField f(m.p);
  const Cubic cubic{.b = 2, .a2 = 2, .a4 = 1, .a6 = 0};
  for (const WeierstrassMap& map : {WeierstrassMap(m.p, cubic), WeierstrassMap(m.p, cubic, 5)}) {
    const auto [x, y, infinity] = map.forward(f, AffinePoint<GmpField>{2, 3});
    CHECK(mod(x * x * x + map.image.a * x + map.image.b - y * y, map.p) == 0 && !infinity.any_vartime());
    CHECK(x == mod(map.x_scale * 2 + map.x_shift, m.p) && y == mod(map.y_scale * 3, m.p));
    const auto back = map.backward(f, AffinePoint<GmpField>{.x = x, .y = y, .infinity = {}});
    CHECK(back.x == 2 && back.y == 3);
  }
}

/// RFC 7748's edwards25519, whose Montgomery form has A = 486662.
void edwards() {
  const mpz_class p = (mpz_class(1) << 255) - 19;
  const PlainEdwards plain{
      p,
      p - 1,
      over(-121665, 121666, p),
      {number("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"), over(4, 5, p)}};
  const EdwardsForm form{.a = plain.a, .d = plain.d};
  check_systems<Affine, Homogeneous, Extended>(GmpField(p), form, plain);
  CHECK(form.is_complete(p) && !EdwardsForm{1, 4}.is_complete(p) && form.montgomery(p).a == 486662);
}

void binary() {
  const BinaryField<LeftToRightComb> f(k163().p);
  check_systems<Affine, Homogeneous, Jacobian, LopezDahab>(f, BinaryForm{.a = 1, .b = 1}, k163());
}

void executors() {
  const Group<GmpField, WeierstrassForm, Jacobian, Tasks<2>> tasks(GmpField(p256().p), p256_form(),
                                                                   {.threads = 2});
  CHECK(tasks.team_size() == 2 && Tasks<2>{}.threads == 0);
  check_group(tasks, p256());
  const PlainCubic m = small_montgomery();
  check_group(Group<LimbField<64>, MontgomeryForm, Homogeneous, Lanes>(LimbField<64>(m.p), {2, 2}), m);
}

void group_members() {
  using G = Group<GmpField, WeierstrassForm, Jacobian>;
  static_assert(std::is_same_v<G, Group<G::FieldType, WeierstrassForm, Jacobian, Serial>>);
  static_assert(std::is_same_v<G::Point, std::array<G::Element, 3>> && std::is_same_v<G::Choices, Choice<>>);
  const PlainCubic plain = p256();
  const G group(GmpField(plain.p), p256_form(), Serial{});
  const AffinePoint<GmpField> g = group.point(plain.g.first, plain.g.second);
  const G::Point one = group.from_affine(group.from_affine(g));
  G::Point two = group.twice(one, Inputs::ordinary);
  CHECK(group.team_size() == 1 && group.to_affine(group.infinity()).infinity.any_vartime());
  CHECK(group.to_affine(two, over(1, two[2], plain.p)).y == times(plain, 2).second);
  for (const G::Point& three : {group.add(two, one), group.add(two, g, Inputs::ordinary),
                                group.add_vartime(two, one), group.add_vartime(two, g)})
    CHECK(xy_of(group, three) == times(plain, 3));
  CHECK(group.is_infinity(group.add(one, group.negate(one))).any_vartime());
  CHECK(group.negate(g).y == plain.p - plain.g.second);
  const G::Choices yes = group.choose([](std::size_t /*lane*/) { return 1; });
  group.assign_if(yes, two, one);
  group.negate_if(yes, two);
  CHECK(xy_of(group, two) == Xy(plain.g.first, plain.p - plain.g.second));
  CHECK_THROWS(std::invalid_argument, group.point(1, 1));
}

/// Gives the batch's point (g, 2g), after checking the members that every form has.
template <class B, class Plain>
typename B::Point check_batch(const B& batch, const typename B::Members& members, const Plain& plain) {
  const auto g = members.from_affine(members.point(plain.g.first, plain.g.second));
  typename B::Point p({g, members.twice(g)});
  const auto last = [&](const typename B::Point& point) { return xy_of(members, point.members[1]); };
  CHECK(batch.size() == 2 && B::team_size() == 1 && last(batch.from_affine(p)) == times(plain, 2));
  CHECK(last(batch.add(batch.twice(batch.twice(p)), batch.negate(p))) == times(plain, 6));
  CHECK(last(batch.add(batch.twice(p, Inputs::ordinary), p, Inputs::ordinary)) == times(plain, 6));
  typename B::Point chosen;
  chosen = p;
  const typename B::Choices second = batch.choose([](std::size_t request) { return request == 1; });
  batch.assign_if(second, chosen, batch.twice(p));
  CHECK(xy_of(members, chosen.members[0]) == plain.g && last(chosen) == times(plain, 4));
  const std::array k{Scalar(mpz_class(1000)), Scalar(mpz_class(77))};
  CHECK(last(window(batch, Scalars(k), p)) == times(plain, 154));
  CHECK(last(window(batch, k[0], p, 30)) == times(plain, 2000));
  return p;
}

void batches() {
  const PlainCubic m = small_montgomery();
  const Group<FixedField<64>, MontgomeryForm, Affine> prime_members(FixedField<64>(m.p), {2, 2});
  check_batch(BatchGroup<FixedField<64>, MontgomeryForm>(prime_members, 2), prime_members, m);

  using F = BinaryField<LeftToRightComb>;
  const BatchGroup<F, BinaryForm>::Members members(F(k163().p), {1, 1});
  const BatchGroup<F, BinaryForm> batch(members, 2);
  CHECK(xy_of(members, batch.twice_ordinary(check_batch(batch, members, k163()), 3).members[1]) ==
        times(k163(), 16));
}

void counting_group() {
  const CountingGroup group;
  const CountingGroup::Point p = CountingGroup::negate(CountingGroup::from_affine({0, false}));
  CHECK(CountingGroup::team_size() == 1 && CountingGroup::infinity().infinite);
  // A doubling costs 1, and an addition 2.
  CHECK(group.add_vartime(group.add(group.triple(group.twice(p)), p), p).ready == 8);
  CHECK(group.critical_path() == 8);
  CHECK(CountingGroup(5).add(p, {.ready = 1, .infinite = false}).ready == 6);
}

}  // namespace

int main() {
  return run({cubics, weierstrass_map, edwards, binary, executors, group_members, batches, counting_group});
}
