#include "cli/io/turns.hpp"

#include <condition_variable>
#include <map>
#include <utility>

namespace parcurve::cli {
namespace {

/// Answers that wait for those before them.
class InOrder {
 public:
  InOrder(std::size_t capacity, const std::function<void(const AnswerLines&)>& write)
      : capacity_(capacity), write_(write) {}

  /// False if the run was abandoned.
  bool await_room_for(std::size_t number) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return abandoned_ || number < written_ + capacity_; });
    return !abandoned_;
  }

  void hand_in(std::size_t number, AnswerLines lines) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(number, std::move(lines));
    // Lines that fail to be written leave a gap, so none follow them.
    for (; waiting_.contains(written_); ++written_) write_(waiting_.extract(written_).mapped());
    changed_.notify_all();
  }

  void abandon() {
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
    changed_.notify_all();
  }

 private:
  std::size_t capacity_;
  const std::function<void(const AnswerLines&)>& write_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::size_t, AnswerLines> waiting_;
  std::size_t written_ = 0;
  bool abandoned_ = false;
};

}  // namespace

void answer_in_turns(std::size_t threads, const std::function<bool(RequestLines&)>& read,
                     const std::function<AnswerLines(const RequestLines&)>& answer,
                     const std::function<void(const AnswerLines&)>& write) {
  InOrder answers(4 * available_threads(threads), write);
  std::mutex reading;
  std::size_t taken = 0;
  bool ended = false;
  const auto take = [&](RequestLines& share) -> std::optional<std::size_t> {
    const std::lock_guard lock(reading);
    // It stays ended if the read throws.
    ended = std::exchange(ended, true) || !answers.await_room_for(taken) || !read(share);
    return ended ? std::nullopt : std::optional(taken++);
  };
  run_on_threads(threads, [&] {
    try {
      RequestLines share;
      while (const auto number = take(share)) answers.hand_in(*number, answer(share));
    } catch (...) {
      answers.abandon();
      throw;
    }
  });
}

}  // namespace parcurve::cli
