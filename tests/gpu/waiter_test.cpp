#include "backend/gpu/driver/waiter.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <set>

namespace parcurve::test {
namespace {

TEST(GpuWaiter, OneThreadAsksForAllAndEachLeavesWhenItsWorkIsDone) {
  using namespace std::chrono_literals;
  constexpr std::size_t count = 8;
  detail::gpu::Waiter waiter;
  std::array<std::atomic<bool>, count> done{}, asked{};
  std::mutex guard;
  std::set<std::thread::id> askers;
  std::vector<std::thread> threads;
  for (std::size_t i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      waiter.wait_until([&] {
        const std::lock_guard lock(guard);
        askers.insert(std::this_thread::get_id());
        asked[i] = true;
        return done[i].load();
      });
      EXPECT_TRUE(done[i]);
    });
    while (!asked[i]) std::this_thread::sleep_for(100us);
  }
  // The first thread asks until its own work is done, and then the next that is left takes over.
  const std::set expected{threads[0].get_id(), threads[1].get_id()};
  for (const std::size_t i : {5, 2, 0, 7, 3, 6, 4, 1}) {
    done[i] = true;
    threads[i].join();
  }
  EXPECT_EQ(askers, expected);
}

}  // namespace
}  // namespace parcurve::test
