#pragma once

#include <functional>
#include <memory>
#include <string>

namespace parcurve::cli {

/// Lines for a standard stream, written in order by a thread of their own, so that a reader who stalls holds
/// up nobody else.
class LineQueue {
 public:
  /// After a failed write, the thread calls `on_failure` with errno, and writes no more.
  LineQueue(int descriptor, std::function<void(int error)> on_failure);
  LineQueue(const LineQueue&) = delete;
  LineQueue& operator=(const LineQueue&) = delete;
  /// Does not wait for the lines that are left. No callback runs after it.
  ~LineQueue();

  /// The thread calls `written` once the line is out. The caller bounds how many such lines wait.
  void add(std::string line, std::function<void()> written);
  /// Past 16 MiB of waiting notes, further ones are dropped, and a line says how many.
  void add_note(std::string line);

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace parcurve::cli
