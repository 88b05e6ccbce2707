#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace parcurve::detail::gpu {

/// Lets many threads wait for a device while the CPU rests. A driver's own way to wait may spin, as NVIDIA's
/// do. So the thread that came first asks on behalf of all and sleeps in between, and the others sleep until
/// it wakes them.
class Waiter {
 public:
  /// Any waiting thread may call `is_done`, one at a time. It must neither wait nor throw.
  void wait_until(const std::function<bool()>& is_done) {
    using namespace std::chrono;
    const auto start = steady_clock::now();
    Sleeper self{is_done};
    std::unique_lock lock(guard_);
    sleepers_.push_back(&self);
    self.woken.wait(lock, [&] { return self.is_released || sleepers_.front() == &self; });
    while (!self.is_released) {
      sleepers_.remove_if([](Sleeper* each) {
        each->is_released = each->is_done();
        if (each->is_released) each->woken.notify_one();
        return each->is_released;
      });
      if (self.is_released) break;
      lock.unlock();
      // A longer wait can afford a longer sleep.
      std::this_thread::sleep_for(std::clamp<nanoseconds>((steady_clock::now() - start) / 16, 40us, 500us));
      lock.lock();
    }
    if (!sleepers_.empty()) sleepers_.front()->woken.notify_one();
  }

 private:
  struct Sleeper {
    const std::function<bool()>& is_done;
    bool is_released = false;
    std::condition_variable woken{};
  };

  std::mutex guard_;
  std::list<Sleeper*> sleepers_;
};

}  // namespace parcurve::detail::gpu
