// What a scenario can call.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>
#include <unistd.h>

#include <exception>
#include <mutex>
#include <utility>

#include "memory.hpp"

extern "C" pid_t __real_getpid();

namespace residue {
namespace {

std::uint64_t seed = 0;
bool fork_revealed = false;
std::mutex public_mutex;
Bytes public_bytes;

/// SplitMix64's output function.
std::uint64_t mixed(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

void fill(std::span<std::uint8_t> out, std::uint64_t key, std::uint64_t stream) {
  const std::uint64_t start = mixed(mixed(key) + stream);
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<std::uint8_t>(mixed(start + i));
}

/// Each thread counts its own draws, so that their order among threads does not matter.
int random_bytes(unsigned char* out, int size) {
  thread_local std::uint64_t draws = 0;
  const std::size_t call = std::hash<std::string_view>()(
      current_watch != nullptr ? std::string_view(current_watch->label) : std::string_view());
  fill({out, static_cast<std::size_t>(size)}, seed + call, draws++);
  return 1;
}

}  // namespace

void choose_secret(int which) {
  seed = 1 + which;
  static const RAND_METHOD method{.bytes = random_bytes, .pseudorand = random_bytes};
  RAND_set_rand_method(&method);
}

Bytes secret(std::size_t size, std::uint64_t stream) {
  Bytes bytes(size);
  fill(bytes, seed, stream);
  return bytes;
}

Bytes fixed(std::size_t size, std::uint64_t stream) {
  Bytes bytes(size);
  fill(bytes, 3, stream);
  return bytes;
}

void publish(ByteView bytes) {
  const std::lock_guard lock(public_mutex);
  Watch* const watch = std::exchange(current_watch, nullptr);
  public_bytes.insert(public_bytes.end(), bytes.begin(), bytes.end());
  const std::size_t size = bytes.size();
  const auto* length = reinterpret_cast<const std::uint8_t*>(&size);
  public_bytes.insert(public_bytes.end(), length, length + sizeof size);
  current_watch = watch;
}

Bytes published() {
  const std::lock_guard lock(public_mutex);
  return public_bytes;
}

void reveal_fork() { fork_revealed = true; }

std::size_t watch_call(const std::string& label, const std::function<void()>& call, Watching how) {
  Watch& watch = *new Watch{label, how};
  std::exception_ptr failure;
  run_painted(watch, [&] {
    try {
      call();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  if (how.team && watch.threads < 2) throw std::logic_error(label + ": no second thread was started");
  return watch.allocations;
}

}  // namespace residue

/// The linker sends the library's calls of getpid here.
extern "C" pid_t __wrap_getpid() {
  static const pid_t original = __real_getpid();
  return residue::fork_revealed ? __real_getpid() : original;
}
