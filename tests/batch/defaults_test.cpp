// Inputs on which a plain answer would be wrong or unsafe, and so fail.
#include "batch/values.hpp"

namespace parcurve::test {
namespace {

TEST(Defaults, AnEmptyScalarIsNotZero) {
  const Curve curve = Curve::named("P-256");
  const std::vector<Bytes> scalars{{2}, {}};
  EXPECT_ERROR(curve.multiply(scalars[1], curve.generator()), "empty");
  for (const ScalarBatch& k : {ScalarBatch::decode(curve, scalars), ScalarBatch::reduce(curve, scalars)}) {
    EXPECT_EQ(k.status(0), Status::ok);
    EXPECT_EQ(sum_of_products(k, PointBatch::decode(curve, curve.generator())).status(0),
              Status::malformed_scalar);
  }
}

}  // namespace
}  // namespace parcurve::test
