#pragma once

#include <atomic>
#include <optional>

#include "parcurve/group/concepts.hpp"
#include "parcurve/scalar/right_to_left.hpp"

namespace parcurve {

namespace detail {

/// A bounded queue of points from a doubler thread to an adder thread. An empty entry ends a multiplication.
template <class Point>
class Relay {
 public:
  template <class G>
  void send_doublings_vartime(const G& group, const SignedDigits& digits, const Point& p) {
    emit_doublings_vartime(group, digits, p, [&](const Point& term) { send(term); });
    send(std::nullopt);
  }

  template <class G>
  Point receive_sum_vartime(const G& group) {
    Point sum = group.infinity();
    for (std::size_t next = received_;
         wait_until([&] { return sent_.load(std::memory_order_acquire) > next; });) {
      const std::optional<Point>& term = slots_[next % slots_.size()];
      const bool last = !term;
      if (term) sum = group.add_vartime(sum, *term);
      received_.store(++next, std::memory_order_release);
      if (last) break;
    }
    return sum;
  }

  /// Ends all waiting, for when one side has failed.
  void close() { closed_ = true; }

 private:
  void send(std::optional<Point> term) {
    const std::size_t next = sent_.load(std::memory_order_relaxed);
    if (!wait_until([&] { return next - received_.load(std::memory_order_acquire) < slots_.size(); })) return;
    slots_[next % slots_.size()] = std::move(term);
    sent_.store(next + 1, std::memory_order_release);
  }

  /// False once closed. Waits are shorter than a sleep, so it spins, then yields the core.
  template <class Ready>
  bool wait_until(Ready ready) const {
    for (int spins = 0; !ready(); spins = std::min(spins + 1, 2000)) {
      if (closed_) return false;
      if (spins == 2000) std::this_thread::yield();
    }
    return true;
  }

  std::vector<std::optional<Point>> slots_ = std::vector<std::optional<Point>>(64);
  alignas(64) std::atomic<std::size_t> sent_ = 0;
  alignas(64) std::atomic<std::size_t> received_ = 0;
  alignas(64) std::atomic<bool> closed_ = false;
};

template <class G>
typename G::Point sum_doublings_in_parallel_vartime(const G& group, const SignedDigits& digits,
                                                    const typename G::Point& p, std::size_t threads) {
  Relay<typename G::Point> relay;
  typename G::Point sum;
  // Members past the second go straight to the region's end, where they take the executor's tasks.
  run_team(
      std::min(thread_count(threads), 2 * group.team_size()),
      [&](std::size_t member, std::size_t members) {
        if (members == 1) {
          sum = sum_doublings_vartime(group, digits, p);
        } else if (member == 0) {
          relay.send_doublings_vartime(group, digits, p);
        } else if (member == 1) {
          sum = relay.receive_sum_vartime(group);
        }
      },
      [&] { relay.close(); });
  return sum;
}

}  // namespace detail

/// k P from the lowest bit, with one thread doubling while another adds (Alkhatib, "High-speed and Secure
/// Elliptic Curve Cryptosystem for Multimedia Applications"). The additions show the bits of k, so it is not
/// constant-time. With one thread it is the plain right-to-left method.
template <PointGroup G, class P>
typename G::Point parallel_right_to_left_vartime(const G& group, const Scalar& k, const P& p,
                                                 std::size_t threads = 0) {
  return detail::sum_doublings_in_parallel_vartime(group, detail::binary_digits_vartime(k),
                                                   group.from_affine(p), threads);
}

/// The same on the non-adjacent form of k.
template <PointGroup G, class P>
typename G::Point parallel_naf_vartime(const G& group, const Scalar& k, const P& p, std::size_t threads = 0) {
  return detail::sum_doublings_in_parallel_vartime(group, detail::naf_digits_vartime(k, 2),
                                                   group.from_affine(p), threads);
}

}  // namespace parcurve
