// Proves that the harness finds leaks, and excuses only what it should.
#include <gmpxx.h>
#include <omp.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <array>
#include <chrono>
#include <thread>

#include "cases.hpp"

namespace residue {
namespace {

void keep(const void* data) { asm volatile("" : : "r"(data) : "memory"); }

template <std::size_t Depth = 256>
[[gnu::noinline]] void leave_on_stack(ByteView bytes) {
  std::array<std::uint8_t, Depth> frame{};
  std::copy(bytes.begin(), bytes.end(), frame.begin());
  keep(frame.data());
}

void leave_on_heap(ByteView bytes) {
  const std::vector<std::uint8_t> copy(bytes.begin(), bytes.end());
  keep(copy.data());
}

void expect_found(const std::string& place, const std::function<void(ByteView)>& leak) {
  const std::string found = leaks([&] {
    const Bytes key = secret(40);
    watch("call", [&] { leak(key); });
  });
  EXPECT_NE(found.find("call: " + place), std::string::npos) << found;
}

TEST(Planted, OnTheCallersStack) {
  expect_found("the stack of the caller", leave_on_stack<>);
  expect_found("the stack of the caller", leave_on_stack<600000>);
}

TEST(Planted, OfOneByte) {
  expect_found("the stack of the caller: 1 words", [](ByteView key) { leave_on_stack(key.first(1)); });
}

TEST(Planted, AfterAThrow) {
  const std::string found = leaks([] {
    const Bytes key = secret(40);
    watch_throwing<Interruption>("call", [&] {
      leave_on_stack<20000>(key);
      throw Interruption();
    });
  });
  EXPECT_NE(found.find("the stack of the caller"), std::string::npos) << found;
}

TEST(Planted, OnAWorkersStack) {
  expect_found("the stack of thread 1", [](ByteView key) {
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 1) leave_on_stack<20000>(key);
  });
}

TEST(Planted, OnTheStackOfAThreadThatEnded) {
  expect_found("the stack of thread 1", [](ByteView key) { std::thread(leave_on_stack<>, key).join(); });
}

TEST(Planted, ThatDiffersInEveryRun) {
  expect_found("the stack of the caller", [](ByteView /*key*/) {
    leave_on_stack<20000>(secret(64, std::chrono::steady_clock::now().time_since_epoch().count()));
  });
}

TEST(Planted, FromTheRandomSource) {
  expect_found("the stack of the caller", [](ByteView /*key*/) {
    Bytes drawn(32);
    RAND_priv_bytes(drawn.data(), 32);
    leave_on_stack<20000>(drawn);
  });
}

TEST(Planted, OnTheHeap) {
  expect_found("a freed heap block of 40 bytes", leave_on_heap);
  expect_found("a live heap block of 40 bytes",
               [](ByteView key) { keep(new Bytes(key.begin(), key.end())); });
}

TEST(Planted, InABlockThatLibcryptoMoved) {
  expect_found("a freed heap block of 40 bytes", [](ByteView key) {
    OPENSSL_clear_free(OPENSSL_realloc(OPENSSL_memdup(key.data(), key.size()), 80), 80);
  });
}

TEST(Planted, InABlockOfGmp) {
  expect_found("a freed heap block of 40 bytes", [](ByteView key) {
    mpz_class number;
    mpz_import(number.get_mpz_t(), key.size(), 1, 1, 0, 0, key.data());
  });
}

TEST(Planted, BesidePublicBytes) {
  expect_found("a freed heap block of 40 bytes: 1 words", [](ByteView key) {
    publish(key.first(32));
    leave_on_heap(key);
  });
}

TEST(Planted, NoiseAndPublicBytesAreNoLeak) {
  expect_clean([] {
    const Bytes output = secret(21);
    const Bytes reversed(output.rbegin(), output.rend());
    publish(output);
    const auto now = std::chrono::steady_clock::now();
    const ByteView clock(reinterpret_cast<const std::uint8_t*>(&now), sizeof now);
    for (const ByteView bytes : {ByteView(output), ByteView(reversed), clock}) {
      watch("stack", [&] { leave_on_stack(bytes); });
      watch("heap", [&] { leave_on_heap(bytes); });
    }
  });
}

TEST(Planted, AFailingScenarioIsNotClean) {
  EXPECT_THROW(leaks([] { watch_throwing<Interruption>("a call that returns", [] {}); }), std::runtime_error);
}

}  // namespace
}  // namespace residue
