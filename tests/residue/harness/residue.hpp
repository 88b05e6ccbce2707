#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>

#include "parcurve/support/bytes.hpp"

/// Finds what calls leave in memory, by running them with two secrets and comparing. Two environment
/// variables help to mend a leak:
///   PARCURVE_RESIDUE_DEPTHS=1    prints how deep each stack was used
///   PARCURVE_RESIDUE_TRACE=SIZE  prints a backtrace, for addr2line, where a block of that size is allocated
namespace residue {

using parcurve::Bytes;
using parcurve::ByteView;

/// Runs in a child process, several times. It must destroy whatever holds a secret before it returns, and
/// reports a fault by throwing.
using Scenario = std::function<void()>;

/// A line for each place where the scenario's watched calls left something that depends on the secret, or
/// nothing if there is none. Throws if the scenario does.
std::string leaks(const Scenario& scenario);

// The rest is for use inside a scenario.

/// Bytes that differ between the two secrets, as libcrypto's random bytes also do.
Bytes secret(std::size_t size, std::uint64_t stream = 0);
/// Bytes that are the same for both.
Bytes fixed(std::size_t size, std::uint64_t stream = 0);

/// Excuses copies of these bytes or any part of them, in this order or reversed, and their length. Any thread
/// may call it.
void publish(ByteView bytes);

/// The library otherwise takes the scenario's process for the original, as it would most programs.
void reveal_fork();

struct Watching {
  /// Throws unless the call starts a thread, and holds a team's first member back until a second has work.
  bool team = false;
  /// Which use of operator new throws std::bad_alloc, counted from 1.
  std::size_t failing_allocation = 0;
};

/// Runs the call on a new thread where OpenMP offers two, and passes on its exception. Its stack, the stacks
/// of the threads that it starts, and every heap block that they allocate are examined when the scenario
/// ends. Watch one library call at a time, since the next would wipe what the last had left. Returns how
/// often it used operator new.
std::size_t watch_call(const std::string& label, const std::function<void()>& call, Watching how = {});

/// The same, but returns what the call does.
template <class Call>
auto watch(const std::string& label, const Call& call, Watching how = {}) {
  if constexpr (std::is_void_v<decltype(call())>) {
    watch_call(label, call, how);
  } else {
    std::optional<decltype(call())> result;
    const auto keep = [&] { result.emplace(call()); };
    watch_call(label, keep, how);
    return std::move(*result);
  }
}

}  // namespace residue
