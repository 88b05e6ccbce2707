#pragma once

#include <atomic>

#include "parcurve/support/words.hpp"
#include "support/threads.hpp"

namespace parcurve::detail {

/// Cuts [0, count) into chunks of at most `limit` requests, as even as whole `grain`s allow and as many as
/// keep every thread busy, and has the threads take them in turn. Calls work(first, size).
template <class Work>
void for_each_chunk(std::size_t count, Threads threads, std::size_t limit, std::size_t grain,
                    const Work& work) {
  if (count == 0) return;
  const std::size_t chunks = threads.count * divide_up(count, threads.count * limit);
  const std::size_t size = grain * divide_up(count, chunks * grain);
  std::atomic<std::size_t> next = 0;
  threads.count = std::min(threads.count, divide_up(count, size));
  run_on(threads, [&] {
    for (std::size_t first = next.fetch_add(size); first < count; first = next.fetch_add(size)) {
      work(first, std::min(size, count - first));
    }
  });
}

}  // namespace parcurve::detail
