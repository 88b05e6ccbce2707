#include "backend/gpu/driver/kernel_cache.hpp"

#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "support/fixtures.hpp"

namespace parcurve::test {
namespace {

using detail::gpu::CachedKernel;

class GpuCache : public testing::Test {
 protected:
  GpuCache() {
    std::string name = testing::TempDir() + "kernels-XXXXXX";
    root = mkdtemp(name.data());
    folder = root / "made/on/demand";
  }
  ~GpuCache() override { std::filesystem::remove_all(root); }

  CachedKernel entry(std::string_view source = "source") const { return {folder, "compiler", source}; }
  std::filesystem::path only_file() const { return *std::filesystem::directory_iterator(folder); }

  std::filesystem::path root, folder;
  Random random;
};

TEST_F(GpuCache, KeepsABinaryForItsCompilerAndSourceAlone) {
  const Bytes binary = random.bytes(1000);
  EXPECT_EQ(entry().read(), Bytes());
  entry().write(binary);
  EXPECT_EQ(entry().read(), binary);
  EXPECT_EQ(entry("other").read(), Bytes());
  EXPECT_EQ(CachedKernel(folder, "compilers", "ource").read(), Bytes());

  const std::filesystem::path moved = root / "moved";
  std::filesystem::rename(only_file(), moved);
  entry("other").write(binary);
  std::filesystem::rename(moved, only_file());
  EXPECT_EQ(entry("other").read(), Bytes());
}

TEST_F(GpuCache, AnyDamageIsAMiss) {
  for (int round = 0; round < 200; ++round) {
    entry().write(random.bytes(1 + random.index(100)));
    const auto size = std::filesystem::file_size(only_file());
    if (round % 2 == 0) {
      std::filesystem::resize_file(only_file(), (size + 1 + random.index(2 * size - 1)) % (2 * size));
    } else {
      std::fstream file(only_file(), std::ios::in | std::ios::out | std::ios::binary);
      const auto place = static_cast<std::streamoff>(random.index(size));
      const int byte = file.seekg(place).get();
      file.seekp(place).put(static_cast<char>(byte ^ 1 << random.index(8)));
    }
    ASSERT_EQ(entry().read(), Bytes()) << round;
  }
}

TEST_F(GpuCache, WhatOthersCouldWriteIsNotUsed) {
  entry().write(Bytes{1});
  chmod(only_file().c_str(), 0622);
  EXPECT_EQ(entry().read(), Bytes());
  entry().write(Bytes{1});
  EXPECT_EQ(entry().read(), Bytes{1});
  chmod(folder.c_str(), 0770);
  EXPECT_FALSE(entry().is_usable());
  EXPECT_EQ(entry().read(), Bytes());
}

TEST_F(GpuCache, ANamedPipeIsAMissAndNoWait) {
  entry().write(Bytes{1});
  const std::filesystem::path file = only_file();
  std::filesystem::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_EQ(entry().read(), Bytes());
}

TEST_F(GpuCache, AReaderNeverSeesHalfOfAWrite) {
  const std::array binaries{Bytes(200'000, 1), Bytes(100'000, 2)};
  entry().write(binaries[0]);
  std::vector<std::jthread> writers;
  writers.reserve(binaries.size());
  for (const Bytes& binary : binaries) {
    writers.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) entry().write(binary);
    });
  }
  for (int i = 0; i < 100; ++i) ASSERT_EQ(std::ranges::count(binaries, entry().read()), 1);
}

TEST_F(GpuCache, TheOldestFilesGoPastTheLimitAndNoOneElses) {
  entry("old").write(Bytes{1});
  const std::filesystem::path old = only_file(), foreign = folder / "notes.kernel1";
  std::ofstream(foreign) << "mine";
  for (const auto& file : {old, foreign}) {
    std::filesystem::resize_file(file, CachedKernel::folder_limit);
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::hours(1));
  }
  entry().write(Bytes{2});
  EXPECT_FALSE(std::filesystem::exists(old));
  EXPECT_TRUE(std::filesystem::exists(foreign));
  EXPECT_EQ(entry().read(), Bytes{2});
}

}  // namespace
}  // namespace parcurve::test
