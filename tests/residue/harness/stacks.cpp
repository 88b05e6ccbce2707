// Gives each thread of a watched call a painted stack of its own.
#include <dlfcn.h>
#include <omp.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "memory.hpp"
#include "parcurve/backend/portable/registers.hpp"
#include "run.hpp"

namespace residue {
namespace {

constexpr std::size_t stack_size = std::size_t{1} << 20;

const auto real_pthread_create =
    reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
std::atomic<const Stack*> newest = nullptr;

struct Thread {
  Stack stack;
  void* (*routine)(void*);
  void* argument;
  /// Only the caller's thread has one.
  sem_t* finished;
};

[[gnu::noinline]] void* work(Thread& thread) {
  thread.stack.top = static_cast<const std::uint64_t*>(__builtin_frame_address(0));
  void* result = thread.routine(thread.argument);
  asm volatile("" : : : "memory");  // No tail call.
  return result;
}

/// Whatever the thread does after its work, such as exiting, stays within the gap and so hides nothing.
[[gnu::noinline]] void* work_below_gap(Thread& thread) {
  std::array<std::uint8_t, std::size_t{32} * 1024> gap;
  void* result = work(thread);
  asm volatile("" : : "r"(gap.data()) : "memory");
  return result;
}

void* thread_main(void* argument) {
  Thread& thread = *static_cast<Thread*>(argument);
  if (thread.finished != nullptr) omp_set_num_threads(2);
  current_watch = thread.stack.watch;
  void* result = work_below_gap(thread);
  if (thread.finished == nullptr) return result;
  sem_post(thread.finished);
  for (;;) pause();
}

int start(Watch& watch, pthread_t* id, int detach_state, void* (*routine)(void*), void* argument,
          sem_t* finished) {
  const auto page = static_cast<std::size_t>(getpagesize());
  std::uint8_t* guard = take_from_arena(page + stack_size, page);
  if (mprotect(guard, page, PROT_NONE) != 0) return errno;
  std::uint8_t* bottom = guard + page;
  std::memset(bottom, paint, stack_size);
  auto* thread = new (take_from_arena(sizeof(Thread), alignof(Thread)))
      Thread{{nullptr, &watch, watch.threads++, reinterpret_cast<const std::uint64_t*>(bottom), nullptr},
             routine,
             argument,
             finished};
  thread->stack.previous = newest.exchange(&thread->stack);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, detach_state);
  pthread_attr_setstack(&attributes, bottom, stack_size);
  const int error = real_pthread_create(id, &attributes, thread_main, thread);
  pthread_attr_destroy(&attributes);
  return error;
}

}  // namespace

void run_painted(Watch& watch, const std::function<void()>& call) {
  sem_t finished;
  sem_init(&finished, 0, 0);
  const auto routine = [](void* function) -> void* {
    (*static_cast<const std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t id;
  // The thread inherits the registers, which may hold what the scenario itself did with its secret.
  parcurve::detail::wipe_registers();
  const int error = start(watch, &id, PTHREAD_CREATE_DETACHED, routine,
                          const_cast<std::function<void()>*>(&call), &finished);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  while (sem_wait(&finished) != 0) continue;
}

const Stack* newest_stack() { return newest; }

}  // namespace residue

extern "C" int pthread_create(pthread_t* id, const pthread_attr_t* attributes, void* (*routine)(void*),
                              void* argument) noexcept {
  using namespace residue;
  if (current_watch == nullptr) return real_pthread_create(id, attributes, routine, argument);
  int detach_state = PTHREAD_CREATE_JOINABLE;
  if (attributes != nullptr) pthread_attr_getdetachstate(attributes, &detach_state);
  return start(*current_watch, id, detach_state, routine, argument, nullptr);
}
