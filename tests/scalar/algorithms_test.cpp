// The templates as a researcher composes them, and the algorithms that Options::method does not reach.
#include "engine/model/forms.hpp"
#include "parcurve/parts.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

template <class F, class FormType, class Coordinates, class Executor = Serial>
struct Parts {
  using Form = FormType;
  using G = Group<F, Form, Coordinates, Executor>;
};

template <class P>
class Composed : public ::testing::Test {
 protected:
  static Reference curve() {
    const auto curves = tiny_curves();
    return *std::find_if(curves.rbegin(), curves.rend(),
                         [](const Reference& c) { return c.curve.form == P::Form::name; });
  }
  auto lift(const Xy& p) const {
    return p ? group.from_affine(group.point(p->first, p->second)) : group.infinity();
  }
  Xy plain(const typename P::G::Point& p) const {
    const auto q = group.to_affine(p);
    return q.infinity.any_vartime()
               ? Xy()
               : Xy(std::pair{group.field().to_integer(q.x), group.field().to_integer(q.y)});
  }

  Reference r = curve();
  typename P::G group{typename P::G::FieldType(r.curve.modulus), detail::form_of<typename P::Form>(r.curve)};
};

using Compositions = ::testing::Types<
    Parts<GmpField, TriplingForm, Homogeneous, Tasks<4>>, Parts<LaneField<28>, WeierstrassForm, Jacobian>,
    Parts<FixedField<64>, EdwardsForm, Extended>, Parts<ClmulField<64>, BinaryForm, LopezDahab>>;
TYPED_TEST_SUITE(Composed, Compositions, );

TYPED_TEST(Composed, FixedBaseTablesForAnyPoint) {
  for (const Xy& p : this->r.all_points()) {
    const FixedBase tables(this->group, this->lift(p), 11);
    for (int k = 0; k < 2048; k += k < 40 ? 1 : 223)
      ASSERT_EQ(this->plain(tables.multiply(Scalar(k))), this->r.multiply(k, p));
    EXPECT_ERROR(tables.multiply(Scalar(2048)), "wider");
  }
}

TYPED_TEST(Composed, SumsOfTwoProducts) {
  const Reference& ref = this->r;
  Random random;
  for (int round = 0; round < 100; ++round) {
    const Xy p = random.pick(ref.all_points());
    const Xy q = round % 4 == 0 ? p : ref.generator();
    const mpz_class a = random.below(round + 1);
    const mpz_class b = random.below(100);
    ASSERT_EQ(this->plain(sum_of_products_vartime(this->group, Scalar(a), this->lift(p), Scalar(b),
                                                  this->lift(q), 2 + round % 4)),
              ref.add(ref.multiply(a, p), ref.multiply(b, q)));
  }
}

TYPED_TEST(Composed, RefusesAPointOffTheCurve) { EXPECT_ERROR(this->group.point(0, 0), "not on the curve"); }

template <class Form, class F>
void expect_x_ladder(const Reference& r) {
  const F f(r.curve.modulus);
  for (const Xy& p : r.all_points()) {
    for (int k = 0; p && k < 70; ++k) {
      const auto product = x_ladder(f, detail::form_of<Form>(r.curve), Scalar(k), f.from_integer(p->first));
      const Xy expected = r.multiply(k, p);
      ASSERT_EQ(f.is_zero(product.z).any_vartime(), !expected);
      ASSERT_EQ(f.to_integer(f.mul(product.x, f.inv(product.z))), expected ? expected->first : 0);
    }
  }
}

TEST(XLadder, IsExactOnTinyCurves) {
  for (const Reference& r : tiny_curves()) {
    if (r.curve.form == "montgomery") expect_x_ladder<MontgomeryForm, LaneField<28>>(r);
    if (r.curve.form == "binary") expect_x_ladder<BinaryForm, BinaryField<LeftToRightComb>>(r);
  }
}

TEST(WeierstrassMap, IsAnIsomorphism) {
  for (const Reference& r : tiny_curves()) {
    if (r.curve.form != "montgomery" && r.curve.form != "tripling") continue;
    const GmpField f(r.curve.modulus);
    const WeierstrassMap map(r.curve.modulus, detail::cubic_of(r.curve), 3);
    const Reference image(
        {.form = "weierstrass", .modulus = r.curve.modulus, .a = map.image.a, .b = map.image.b});
    const auto mapped = [&](const Xy& p) -> Xy {
      if (!p) return p;
      const auto q = map.forward(f, {p->first, p->second});
      EXPECT_TRUE(image.contains(q.x, q.y) && map.backward(f, q).x == p->first &&
                  map.backward(f, q).y == p->second);
      return std::pair{q.x, q.y};
    };
    for (const Xy& p : r.all_points())
      ASSERT_EQ(mapped(r.add(p, r.generator())), image.add(mapped(p), mapped(r.generator())));
  }
}

}  // namespace
}  // namespace parcurve::test
