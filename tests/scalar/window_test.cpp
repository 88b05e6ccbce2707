#include "parcurve/parts.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

template <class G>
class Window : public ::testing::Test {};
using Groups = ::testing::Types<Group<GmpField, WeierstrassForm, Affine>,
                                Group<FixedField<64>, WeierstrassForm, Jacobian>,
                                Group<LaneField<28>, WeierstrassForm, Jacobian>>;
TYPED_TEST_SUITE(Window, Groups, );

TYPED_TEST(Window, IsExactForEveryPointAndScalarOfATinyCurve) {
  for (const Reference& r :
       {Reference::tiny("weierstrass", 13, 10, 1), Reference::tiny("weierstrass", 17, 1, 0)}) {
    const TypeParam group(typename TypeParam::FieldType(r.curve.modulus), {r.curve.a, r.curve.b});
    for (const Xy& p : r.all_points()) {
      const auto base = p ? group.from_affine(group.point(p->first, p->second)) : group.infinity();
      for (int k = 0; k < 70; ++k) {
        const auto q = group.to_affine(window(group, Scalar(k), base));
        const Xy product = std::pair{group.field().to_integer(q.x), group.field().to_integer(q.y)};
        ASSERT_EQ(q.infinity.any_vartime() ? std::nullopt : product, r.multiply(k, p));
      }
    }
  }
}

TEST(Group, RefusesAPointOffTheCurve) {
  const Group<GmpField, WeierstrassForm, Affine> group(GmpField(13), {10, 1});
  EXPECT_ERROR(group.point(0, 2), "not on the curve");
}

}  // namespace
}  // namespace parcurve::test
