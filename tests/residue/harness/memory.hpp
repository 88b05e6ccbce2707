#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <span>

#include "residue.hpp"

/// The memory of a child process. None of it is ever reused, so what was released stays as it was left.
namespace residue {

/// One watched call. It lives until the process ends, as its threads may.
struct Watch {
  std::string label;
  Watching how;
  std::atomic<std::size_t> threads = 0;
  std::atomic<std::size_t> allocations = 0;
  std::atomic<std::size_t> members_at_work = 0;
};

/// The call that this thread works for, if any.
inline thread_local Watch* current_watch = nullptr;

struct Block {
  const Block* previous;
  const Watch* watch;
  std::size_t size;
  bool freed;

  std::span<const std::uint64_t> words() const {
    return {reinterpret_cast<const std::uint64_t*>(this + 1), (size + 7) / 8};
  }
};

/// From now on, malloc and its kin give fresh memory, at addresses that depend on the round.
void open_arena(int round);
/// Zeroed, and with room for a Block before it.
std::uint8_t* take_from_arena(std::size_t size, std::size_t alignment);
/// The list of the blocks that watched threads allocated.
const Block* newest_block();

struct Stack {
  const Stack* previous;
  Watch* watch;
  /// 0 for the caller, then in order of starting.
  std::size_t thread;
  const std::uint64_t* bottom;
  /// Just above the first frame of the thread's work. Null until that starts.
  std::atomic<const std::uint64_t*> top;
};

/// Runs the call on a painted stack and waits for it. The thread then sleeps for ever, which keeps its OpenMP
/// workers as a program would have them. The threads that it starts get painted stacks too.
void run_painted(Watch& watch, const std::function<void()>& call);
const Stack* newest_stack();

/// Makes secret() and libcrypto's random bytes depend on this alone.
void choose_secret(int which);
Bytes published();

}  // namespace residue
