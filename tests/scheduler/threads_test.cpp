#include "engine/chunks.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

class Threads : public ::testing::Test {
 protected:
  std::string products(std::size_t threads) const {
    const Results results =
        curve.multiply(Bytes{1, 2, 3}, std::vector<ByteView>(50, curve.generator()), {.threads = threads});
    std::string text;
    for (std::size_t i = 0; i < results.size(); ++i) text += to_hex(results[i].point);
    return text;
  }

  const Curve curve = Curve::named("brainpoolP160r1");
  const std::string serial = products(1);
};

TEST_F(Threads, AnyCountGivesTheSerialAnswer) {
  for (const std::size_t threads : {0, 2, 3, 64}) EXPECT_EQ(products(threads), serial);
  EXPECT_ERROR(products(max_threads + 1), "limit");
}

TEST_F(Threads, EightShareOneCurve) {
  std::vector<std::jthread> threads(8);
  for (auto& thread : threads) thread = std::jthread([this] { EXPECT_EQ(products(2), serial); });
}

TEST_F(Threads, InsideTheCallersParallelRegion) {
#pragma omp parallel num_threads(2)
  EXPECT_EQ(products(2), serial);
}

TEST_F(Threads, AfterFork) {
  ASSERT_EQ(products(2), serial);
  EXPECT_TRUE(passes_after_fork([&] { EXPECT_EQ(products(2), serial); }));
}

TEST(Chunks, CoverEveryRequestOnce) {
  for (const std::size_t count : {0, 1, 7, 8, 9, 100, 4097}) {
    for (const std::size_t threads : {1, 2, 3}) {
      std::vector<int> seen(count);
      detail::for_each_chunk(count, threads, 64, 8, [&](std::size_t first, std::size_t size) {
        EXPECT_LE(size, 64);
        for (std::size_t i = first; i < first + size; ++i) ++seen[i];
      });
      EXPECT_EQ(seen, std::vector<int>(count, 1));
    }
  }
}

TEST(Chunks, AnExceptionArrivesOutsideTheRegion) {
  const auto fail = [](std::size_t /*first*/, std::size_t /*size*/) { throw std::runtime_error("inside"); };
  EXPECT_ERROR(detail::for_each_chunk(100, 2, 10, 1, fail), "inside");
}

}  // namespace
}  // namespace parcurve::test
