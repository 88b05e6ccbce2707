// Coordinates that the library does not know, added from outside it through its public names alone.
#include "extension/modified_jacobian.hpp"
#include "extension/xyzz.hpp"
#include "support/fixtures.hpp"
#include "support/tiny_curves.hpp"

namespace parcurve::test {
namespace {

template <class G>
class AddedCoordinates : public ::testing::Test {
 protected:
  static G group_on(const Reference& r) {
    return {typename G::FieldType(r.curve.modulus), {r.curve.a, r.curve.b}};
  }
  static auto affine(const G& group, const Xy& p) {
    return p ? group.point(p->first, p->second) : group.to_affine(group.infinity());
  }
  static Xy plain(const G& group, const typename G::Point& p) {
    const auto q = group.to_affine(p);
    if (q.infinity.any_vartime()) return {};
    return std::pair{group.field().to_integer(q.x), group.field().to_integer(q.y)};
  }
};

using Groups = ::testing::Types<Group<LaneField<256>, WeierstrassForm, Xyzz>,
                                Group<GmpField, WeierstrassForm, Xyzz, Tasks<2>>,
                                Group<FixedField<256>, WeierstrassForm, ModifiedJacobian>,
                                Group<LimbField<256>, WeierstrassForm, ModifiedJacobian, Lanes>>;
TYPED_TEST_SUITE(AddedCoordinates, Groups, );

TYPED_TEST(AddedCoordinates, FollowTheAffineLawOnEveryPairOfATinyCurve) {
  for (const Reference& r : tiny_curves()) {
    if (r.curve.form != "weierstrass") continue;
    const auto group = this->group_on(r);
    // By way of a sum, so that no coordinate is 1.
    const auto projective = [&](const Xy& p) {
      return group.add(group.from_affine(this->affine(group, r.add(p, r.negate(r.generator())))),
                       this->affine(group, r.generator()));
    };
    const auto points = r.all_points();
    for (const Xy& p : points) {
      const auto lifted = projective(p);
      ASSERT_EQ(this->plain(group, group.twice(group.triple(lifted))), r.multiply(6, p));
      for (const Xy& q : points) {
        ASSERT_EQ(this->plain(group, group.add(lifted, projective(q))), r.add(p, q));
        ASSERT_EQ(this->plain(group, group.add_vartime(lifted, this->affine(group, q))), r.add(p, q));
      }
    }
  }
}

TYPED_TEST(AddedCoordinates, MultiplyOnARealCurve) {
  const Reference r(Curve::named("brainpoolP160r1").parameters());
  const auto group = this->group_on(r);
  const auto g = this->affine(group, r.generator());
  const mpz_class k = Random().below(r.curve.order);
  const Xy expected = r.multiply(k, r.generator());
  EXPECT_EQ(this->plain(group, window(group, Scalar(k), g)), expected);
  EXPECT_EQ(this->plain(group, ladder(group, Scalar(k), g)), expected);
  EXPECT_EQ(this->plain(group, naf_vartime(group, Scalar(k), g)), expected);
}

}  // namespace
}  // namespace parcurve::test
