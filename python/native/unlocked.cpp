#include "unlocked.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "parcurve/support/team.hpp"

namespace parcurve::python {
namespace {

using namespace std::chrono_literals;

constexpr double least_slice = 8;
constexpr std::size_t least_on_a_gpu = 65536;
constexpr double most_growth = 64;

/// The threads that are in the library without the GIL. A fork is the whole process's affair, so this is too.
/// It rises only under the GIL, so whoever holds that can wait for zero.
std::atomic<std::size_t> running = 0;

bool holds_the_gil() {
#ifdef Py_LIMITED_API
  // From Python 3.12 on, a thread has a current state only while it holds the GIL.
  return PyThreadState_GetDict() != nullptr;
#else
  return PyGILState_Check() != 0;
#endif
}

void wait_for_the_running() {
  while (running != 0) std::this_thread::sleep_for(1ms);
}

}  // namespace

void Unlocked::release() {
  ++running;
  state_ = PyEval_SaveThread();
  released_ = Clock::now();
}

void Unlocked::retake() {
  --running;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // Before 3.14, an interpreter that is ending unwinds its daemon threads from here, through frames that
    // would use it. They wait for the process to end instead, as later versions have them do.
    for (;;) pause();
  }
}

void Unlocked::poll() {
  if (Clock::now() - released_ < 100ms) return;
  retake();
  std::exception_ptr raised;
  if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
  release();
  if (raised) std::rethrow_exception(raised);
}

void guard_forks_and_exit() {
  const auto before_fork = [] {
    if (Py_IsInitialized() != 0 && holds_the_gil()) wait_for_the_running();
  };
  pthread_atfork(before_fork, nullptr, [] { running = 0; });
  Py_AtExit(wait_for_the_running);
}

// A multiplication's time grows with the cube of the field's size.
Pacer::Pacer(Pace pace, std::size_t head_start)
    : size_(static_cast<std::size_t>(
          std::clamp(1024 * std::pow(32.0 / static_cast<double>(pace.field_size), 3), least_slice, 1024.0))),
      least_(pace.is_on_gpu ? least_on_a_gpu : static_cast<std::size_t>(least_slice)),
      most_(64 * std::max(size_, least_ / 64) * detail::thread_count(0)) {
  size_ = std::max(size_ * head_start, least_);
}

void Pacer::adjust(std::chrono::duration<double> taken) {
  const double growth = std::min(200ms / taken, most_growth);
  size_ = static_cast<std::size_t>(std::clamp(static_cast<double>(size_) * growth,
                                              static_cast<double>(least_), static_cast<double>(most_)));
}

void in_slices(Pace pace, std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
               const std::function<std::size_t(std::size_t)>& fitting, std::size_t head_start) {
  Pacer pacer(pace, head_start);
  Unlocked gil;
  std::size_t first = 0;
  do {
    gil.poll();
    // A few items left on their own would be slow.
    std::size_t size = count - first < pacer.size() * 3 / 2 ? count - first : pacer.size();
    if (fitting) size = std::min(size, fitting(first));
    pacer.run([&] { work(first, size); });
    first += size;
  } while (first < count);
}

}  // namespace parcurve::python
