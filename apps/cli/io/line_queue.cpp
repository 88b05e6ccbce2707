#include "cli/io/line_queue.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "common/descriptors.hpp"
#include "parcurve/support/text.hpp"

namespace parcurve::cli {

struct LineQueue::Shared {
  static constexpr std::size_t max_note_bytes = std::size_t{16} << 20;

  struct Entry {
    std::string line;
    /// Empty for a note.
    std::function<void()> written;
  };

  void push(Entry entry) {
    if (!entry.written) note_bytes += entry.line.size();
    entries.push_back(std::move(entry));
    changed.notify_one();
  }

  void run(int descriptor, const std::function<void(int)>& on_failure) {
    std::unique_lock lock(mutex);
    for (;;) {
      if (entries.empty() && dropped != 0)
        push(
            {"dropped while nobody was reading: " + support::counted(std::exchange(dropped, 0), "note"), {}});
      changed.wait(lock, [&] { return closed || !entries.empty(); });
      if (closed) return;
      const Entry entry = std::move(entries.front());
      entries.pop_front();
      if (!entry.written) note_bytes -= entry.line.size();
      lock.unlock();
      const int error = write_waiting(descriptor, as_bytes(entry.line + '\n')) ? 0 : errno;
      lock.lock();
      if (closed) return;
      if (error != 0) return on_failure(error);
      if (entry.written) entry.written();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Entry> entries;
  std::size_t note_bytes = 0;
  std::size_t dropped = 0;
  bool closed = false;
};

LineQueue::LineQueue(int descriptor, std::function<void(int)> on_failure)
    : shared_(std::make_shared<Shared>()) {
  // It is never joined, since a write may last for ever.
  std::thread(&Shared::run, shared_, descriptor, std::move(on_failure)).detach();
}

LineQueue::~LineQueue() {
  const std::lock_guard lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.notify_one();
}

void LineQueue::add(std::string line, std::function<void()> written) {
  const std::lock_guard lock(shared_->mutex);
  shared_->push({std::move(line), std::move(written)});
}

void LineQueue::add_note(std::string line) {
  const std::lock_guard lock(shared_->mutex);
  if (shared_->note_bytes < Shared::max_note_bytes) return shared_->push({std::move(line), {}});
  ++shared_->dropped;
}

}  // namespace parcurve::cli
