#include <set>

#include "parcurve/research/formulas.hpp"
#include "research/schedules.hpp"
#include "research/strategies.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

/// Notes which threads multiply. Each product takes long enough for another thread to get a task.
class WatchedField : public GmpField {
 public:
  using GmpField::GmpField;
  Element mul(const Element& a, const Element& b) const {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    const std::lock_guard lock(seen_->first);
    seen_->second.insert(std::this_thread::get_id());
    if (a == poison) throw std::runtime_error("poisoned");
    return GmpField::mul(a, b);
  }
  std::size_t take_thread_count() const { return std::exchange(seen_->second, {}).size(); }

  mpz_class poison = -1;

 private:
  using Seen = std::pair<std::mutex, std::set<std::thread::id>>;
  std::shared_ptr<Seen> seen_ = std::make_shared<Seen>();
};

class Threaded : public ::testing::Test {
 protected:
  template <class Executor = Serial>
  Group<WatchedField, WeierstrassForm, Homogeneous, Executor> make_group(Executor executor = {}) const {
    return {field, {c.a, c.b}, executor};
  }

  CurveParameters c = Curve::named("brainpoolP160r1").parameters();
  WatchedField field{c.modulus};
  std::vector<Scalar> scalars{2, Scalar(0xfedcb)};
  std::vector<AffinePoint<WatchedField>> points = std::vector(2, make_group().point(c.gx, c.gy));
  static constexpr auto naf = [](const auto& g, const Scalar& k, const auto& p) {
    return naf_vartime(g, k, p);
  };
};

TEST_F(Threaded, WorkRunsOnMoreThanOneThreadAtEveryLevel) {
  naf_vartime(make_group(Tasks<4>{2}), scalars[0], points[0]);
  EXPECT_EQ(field.take_thread_count(), 2);
  parallel_right_to_left_vartime(make_group(), scalars[0], points[0], 2);
  EXPECT_EQ(field.take_thread_count(), 2);
  detail::each_strategy([&](std::string_view name, bool /*constant_time*/, auto strategy) {
    multiply_all(strategy, make_group(), scalars, points, naf, 2);
    EXPECT_EQ(field.take_thread_count(), name == "sequential" ? 1 : 2) << name;
  });
}

TEST_F(Threaded, AFailureOnAnyThreadReachesTheCaller) {
  field.poison = c.gx;
  EXPECT_ERROR(naf_vartime(make_group(Tasks<4>{2}), scalars[0], points[0]), "poisoned");
  EXPECT_ERROR(parallel_naf_vartime(make_group(), scalars[0], points[0], 2), "poisoned");
  detail::each_strategy([&](std::string_view /*name*/, bool /*constant_time*/, auto strategy) {
    EXPECT_ERROR(multiply_all(strategy, make_group(), scalars, points, naf, 4), "poisoned");
  });
}

TEST_F(Threaded, AUserCanBringAStrategy) {
  const auto last_first = [](const auto& job) { return std::vector{job.multiply(1), job.multiply(0)}; };
  const auto group = make_group();
  const Reference r(c);
  EXPECT_EQ(group.to_affine(multiply_all(last_first, group, scalars, points, naf)[0]).x,
            r.multiply(0xfedcb, r.generator())->first);
}

TEST(CostModel, GivesTheThesissTables) {
  EXPECT_EQ(cost::partitioned(8, 160, 1, 1), 2560);
  EXPECT_EQ(cost::partitioned(16, 160, 4, 4), 2240);
  EXPECT_EQ(cost::partitioned(32, 160, 2, 8), 14080);
  for (const auto& [m, precompute, others] :
       {std::tuple{128, 480, 256}, {160, 572, 320}, {200, 687, 400}, {256, 848, 512}}) {
    for (const int batches : {1, 2, 4}) {
      EXPECT_EQ(cost::precompute(8 * batches, m, 8), batches * precompute);
      EXPECT_EQ(cost::pipeline(8 * batches, m, 8), batches * others);
      EXPECT_EQ(cost::per_request(8 * batches, m, 8), batches * others);
    }
  }
}

TEST(CostModel, GivesTheMultiplierAndAmdahlTables) {
  const cost::MultiplierDesign montgomery{8, 3, 4, true};
  EXPECT_EQ(montgomery.area_time(), 28);
  EXPECT_EQ(montgomery.area_time_squared(), 98);
  EXPECT_EQ((cost::MultiplierDesign{9, 3, 4, true}.area_time_squared()), 110.25);
  EXPECT_NEAR(montgomery.milliseconds(256, 2324.224), 2.089, 0.001);
  EXPECT_NEAR(montgomery.milliseconds(1024, 2324.224), 8.337, 0.001);
  EXPECT_NEAR((cost::MultiplierDesign{4, 3, 4, false, 0.3}.milliseconds(256, 2324.224)), 2.506, 0.001);
  EXPECT_NEAR((cost::MultiplierDesign{4, 3, 4, false}.milliseconds(512, 2324.224)), 5.957, 0.001);
  // The paper truncates to two decimals.
  for (const auto& [serial, threads, printed] :
       {std::tuple{0.36, 5, 48}, {0.31, 5, 44}, {0.34, 5, 47}, {0.34, 4, 50}, {0.37, 4, 52}, {0.41, 4, 55}}) {
    EXPECT_EQ(static_cast<int>(100 * cost::amdahl_time(serial, threads)), printed);
  }
}

TEST(CountedCriticalPath, IsNearTheThesissModels) {
  const auto counted = [](const char* strategy) {
    return research::counted_critical_path(strategy, 256, 16, 8);
  };
  EXPECT_NEAR(counted("sequential") / (16 * 512), 1, 0.05);
  EXPECT_NEAR(counted("per-request") / 1024, 1, 0.1);
  EXPECT_NEAR(counted("pipeline") / 1024, 1, 0.15);
  EXPECT_NEAR(counted("paired") / 2816, 1, 0.1);
}

}  // namespace
}  // namespace parcurve::test
