#include <thread>

#include "batch/values.hpp"

namespace parcurve::test {
namespace {

TEST(ThreadedBatches, BatchesAndPreparedPointsAreShared) {
  const Reference r = Reference::tiny("weierstrass", 263, 1, 25);
  const Curve curve = detail::CurveAccess::make(r.curve);
  const ScalarBatch k = scalars_of(curve, Numbers(80, 3));
  const PreparedPoint prepared(PointBatch::decode(curve, curve.generator()));
  std::array<Hexes, 3> sums;
  {
    std::vector<std::jthread> threads;
    threads.reserve(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
      threads.emplace_back([&, i] {
        const Options options{.threads = 2, .public_scalars = i == 0};
        sums[i] = hexes_of(sum_of_products(k, multiply(k, prepared, options), options));
      });
    }
  }
  for (const Hexes& sum : sums) EXPECT_EQ(sum, hexes_of(r, {r.multiply(80 * 9, r.generator())}));
}

}  // namespace
}  // namespace parcurve::test
