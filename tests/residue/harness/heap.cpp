// Replaces the allocator for all code in the process, that of libcrypto and GMP included.
#include <dlfcn.h>
#include <execinfo.h>
#include <malloc.h>
#include <omp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <new>
#include <utility>

#include "memory.hpp"

extern "C" {
void* __libc_memalign(std::size_t alignment, std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* data, std::size_t size);
void __libc_free(void* data);
}

namespace residue {
namespace {

constexpr std::size_t arena_size = std::size_t{2} << 30;
constexpr std::size_t least_alignment = 16;

/// The parent maps it, so that it has one address in every run. A child's own mapping would move as the
/// parent grew, and could cancel the shift from round to round.
void* const reserved =
    mmap(nullptr, arena_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
std::uint8_t* arena = nullptr;
std::atomic<std::size_t> used = 0;
std::atomic<const Block*> last_block = nullptr;
std::size_t traced_size = SIZE_MAX;

Block* block_of(void* data) {
  const auto offset = reinterpret_cast<std::uintptr_t>(data) - reinterpret_cast<std::uintptr_t>(arena);
  return arena != nullptr && offset < arena_size ? static_cast<Block*>(data) - 1 : nullptr;
}

[[gnu::noinline]] void print_backtrace() {
  Watch* const watch = std::exchange(current_watch, nullptr);
  std::array<void*, 12> frames{};
  backtrace_symbols_fd(frames.data(), backtrace(frames.data(), frames.size()), STDERR_FILENO);
  current_watch = watch;
}

void* allocate(std::size_t size, std::size_t alignment = least_alignment) {
  if (arena == nullptr) return __libc_memalign(alignment, size);
  std::uint8_t* data = take_from_arena(size, std::max(alignment, least_alignment));
  auto* block = new (data - sizeof(Block)) Block{nullptr, current_watch, size, false};
  if (current_watch != nullptr) {
    block->previous = last_block.exchange(block);
    if (size == traced_size) print_backtrace();
  }
  return data;
}

/// Work allocates early, so pausing there keeps one member from taking every chunk before another wakes. The
/// pause is bounded because some members never allocate.
void await_second_member(Watch& watch) {
  thread_local bool arrived = false;
  if ((omp_in_parallel() == 0 && watch.threads < 2) || std::exchange(arrived, true)) return;
  ++watch.members_at_work;
  for (int i = 0; i < 200 && watch.members_at_work < 2; ++i) usleep(250);
}

void* allocate_object(std::size_t size, std::size_t alignment) {
  if (Watch* watch = current_watch) {
    if (watch->how.team) await_second_member(*watch);
    if (++watch->allocations == watch->how.failing_allocation) throw std::bad_alloc();
  }
  void* data = allocate(size, alignment);
  if (data == nullptr) throw std::bad_alloc();
  return data;
}

void release(void* data) {
  if (Block* block = block_of(data)) {
    block->freed = true;
  } else {
    __libc_free(data);
  }
}

}  // namespace

void open_arena(int round) {
  if (const char* size = std::getenv("PARCURVE_RESIDUE_TRACE")) traced_size = std::stoul(size);
  if (reserved == MAP_FAILED) throw std::bad_alloc();
  // Every one of an address's low four bytes moves, so that even a piece of a pointer shows as noise.
  used = std::size_t{0x01011110} * round;
  arena = static_cast<std::uint8_t*>(reserved);
}

std::uint8_t* take_from_arena(std::size_t size, std::size_t alignment) {
  const std::size_t length = (sizeof(Block) + alignment + size + 15) / 16 * 16;
  const std::size_t start = used.fetch_add(length);
  if (size > arena_size || start + length > arena_size) std::abort();
  return arena + (start + sizeof(Block) + alignment - 1) / alignment * alignment;
}

const Block* newest_block() { return last_block; }

}  // namespace residue

using residue::allocate;
using residue::block_of;
using residue::release;

extern "C" {

void* malloc(std::size_t size) noexcept { return allocate(size); }
void* memalign(std::size_t alignment, std::size_t size) noexcept { return allocate(size, alignment); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept { return allocate(size, alignment); }
void free(void* data) noexcept { release(data); }

int posix_memalign(void** data, std::size_t alignment, std::size_t size) noexcept {
  *data = allocate(size, alignment);
  return *data != nullptr ? 0 : ENOMEM;
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  return residue::arena != nullptr ? allocate(count * size) : __libc_calloc(count, size);
}

/// It always moves the block, as any call of the real one might.
void* realloc(void* data, std::size_t size) noexcept {
  if (data == nullptr) return allocate(size);
  residue::Block* block = block_of(data);
  if (block == nullptr) return __libc_realloc(data, size);
  block->freed = true;
  return std::memcpy(allocate(size), data, std::min(size, block->size));
}

std::size_t malloc_usable_size(void* data) noexcept {
  if (const residue::Block* block = block_of(data)) return block->size;
  return reinterpret_cast<decltype(&malloc_usable_size)>(dlsym(RTLD_NEXT, "malloc_usable_size"))(data);
}
}

void* operator new(std::size_t size) { return residue::allocate_object(size, residue::least_alignment); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return residue::allocate_object(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* data) noexcept { release(data); }
void operator delete(void* data, std::size_t /*size*/) noexcept { release(data); }
void operator delete(void* data, std::align_val_t /*alignment*/) noexcept { release(data); }
void operator delete(void* data, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(data);
}
