#include <sched.h>

#include <filesystem>
#include <fstream>

#include <omp.h>
#include <csignal>
#include <thread>
#include "engine/pipeline/chunks.hpp"
#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

class Threads : public ::testing::Test {
 protected:
  std::string products(std::size_t threads) const {
    const Results results =
        curve.multiply(Bytes{1, 2, 3}, std::vector<ByteView>(200, curve.generator()), {.threads = threads});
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
  for (std::size_t i = 0; i < threads.size(); ++i)
    threads[i] = std::jthread([this, i] { EXPECT_EQ(products(i % 2 * 2), serial); });
}

TEST_F(Threads, InsideTheCallersParallelRegion) {
#pragma omp parallel num_threads(2)
  for (const std::size_t threads : {0, 2}) EXPECT_EQ(products(threads), serial);
}

TEST_F(Threads, AfterFork) {
  if (!can_fork) GTEST_SKIP() << "ThreadSanitizer cannot follow threads that start after a fork";
  ASSERT_EQ(products(2), serial);
  EXPECT_TRUE(passes_after_fork([&] { EXPECT_EQ(products(2) + products(0), serial + serial); }));
}

TEST(Chunks, CoverEveryRequestOnce) {
  for (const std::size_t count : {0, 1, 7, 8, 9, 100, 4097}) {
    for (const detail::Threads threads : {detail::Threads{1}, {2}, {3}, {2, true}, {9, true}}) {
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
  for (const bool placed : {false, true})
    EXPECT_ERROR(detail::for_each_chunk(100, {2, placed}, 10, 1, fail), "inside");
}

cpu_set_t own_cpus() {
  cpu_set_t cpus{};
  sched_getaffinity(0, sizeof(cpus), &cpus);
  return cpus;
}

void await_all(std::atomic<int>& arrived, int count) {
  for (++arrived; arrived < count;) std::this_thread::yield();
}

std::size_t threads_in_process() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(Chunks, EveryCountRunsOnHelpersThatEndByThemselves) {
  // ThreadSanitizer starts a thread of its own with the first other.
  std::thread([] {}).join();
  const std::size_t before = threads_in_process();
  for (int call = 0; call < 200; ++call) {
    const int count = 2 + call % 3;
    std::atomic<int> arrived = 0;
    run_on_threads(count, [&] {
      EXPECT_EQ(omp_in_parallel(), 0);
      await_all(arrived, count);
    });
    // A helper is then found polling, asleep, or gone.
    if (call % 20 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(call / 3));
  }
  while (threads_in_process() > before) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

TEST(Chunks, HelpersLeaveTheProgramsSignalsToIt) {
  std::atomic<int> arrived = 0;
  std::atomic<int> blocking = 0;
  run_on_threads(2, [&] {
    await_all(arrived, 2);
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    blocking += sigismember(&mask, SIGTERM);
  });
  EXPECT_EQ(blocking, 1);
}

TEST(Chunks, ACallInsideAnotherGetsHelpersOfItsOwn) {
  std::atomic<int> arrived = 0;
  run_on_threads(2, [&] { run_on_threads(2, [&] { await_all(arrived, 4); }); });
  EXPECT_EQ(arrived, 4);
}

TEST(Chunks, HelpersStayInsideTheCallersMaskAndLeaveItAlone) {
  const cpu_set_t before = own_cpus();
  const auto caller = std::this_thread::get_id();
  std::atomic<int> arrived = 0;
  std::atomic<int> helpers = 0;
  detail::run_on({3, true}, [&] {
    await_all(arrived, 3);
    if (std::this_thread::get_id() == caller) return;
    // Late enough to be moved.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    cpu_set_t cpus = own_cpus();
    CPU_OR(&cpus, &cpus, &before);
    helpers += CPU_EQUAL(&cpus, &before) ? 1 : 0;
  });
  EXPECT_EQ(helpers, 2);
  const cpu_set_t after = own_cpus();
  EXPECT_TRUE(CPU_EQUAL(&before, &after));
}

TEST(DefaultThreads, FollowTheWorkAndTheMask) {
  if (detail::thread_count_is_given()) GTEST_SKIP() << "OMP_NUM_THREADS is set";
  EXPECT_EQ(detail::threads_for(0, 1).count, 1);
  EXPECT_EQ(detail::threads_for(5, 1).count, 5);
  EXPECT_EQ(detail::threads_for(0, max_threads).count, available_threads(0));
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    EXPECT_EQ(detail::threads_for(0, max_threads).count, 1);
  }).join();
}

TEST(DefaultThreads, BriefCallsDoWithoutAThreadThatWasHeldUp) {
  if (detail::thread_count_is_given() || available_threads(0) < 2)
    GTEST_SKIP() << "the library has no choice";
  // What a caller remembers is its own.
  std::thread([] {
    const detail::Threads before = detail::threads_for(0, 2 * available_threads(0));
    ASSERT_TRUE(before.brief);
    for (int i = 0; i < 3; ++i)
      detail::run_on(before, [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    EXPECT_LT(detail::threads_for(0, 2 * available_threads(0)).count, before.count);
    EXPECT_EQ(detail::threads_for(0, max_threads * 16 + 1).count, before.count);
    EXPECT_EQ(detail::threads_for(2, 2).count, 2);
    std::this_thread::sleep_for(std::chrono::milliseconds(350));
    EXPECT_EQ(detail::threads_for(0, 2 * available_threads(0)).count, before.count);
  }).join();
}

TEST(DefaultThreads, FollowTheTightestQuota) {
  const std::filesystem::path root = ::testing::TempDir() + "quota" + std::to_string(getpid());
  const auto write = [&](const char* name, const char* text) {
    create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  const auto quota = [&](const char* membership) {
    write("membership", membership);
    return detail::cpu_quota(root / "membership", root);
  };
  write("free/cpu.max", "max 100000\n");
  write("pod/cpu.max", "250000 100000\n");
  write("pod/box/cpu.max", "800000 100000\n");
  write("cpu/cpu.cfs_quota_us", "-1\n");
  write("cpu/cpu.cfs_period_us", "100000\n");
  write("cpu/old/cpu.cfs_quota_us", "50000\n");
  write("cpu/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(quota("0::/free\n"), std::nullopt);
  EXPECT_EQ(quota("0::/pod/box\n"), 3);
  EXPECT_EQ(quota("5:cpuset:/old\n4:cpu,cpuacct:/\n"), std::nullopt);
  EXPECT_EQ(quota("5:memory:/\n4:cpu,cpuacct:/old\n"), 1);
  EXPECT_EQ(quota(""), std::nullopt);
  // A container sees its own group at the top, whatever its name.
  write("cpu.max", "400000 100000\n");
  EXPECT_EQ(quota("0::/somewhere/else\n"), 4);
  remove_all(root);
}

}  // namespace
}  // namespace parcurve::test
