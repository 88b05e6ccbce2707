#pragma once

#include <omp.h>

#include <algorithm>
#include <vector>

#include "parcurve/support/team.hpp"

namespace parcurve {

/// A group that computes nothing, and instead counts when each point would be ready if every thread had a
/// core of its own. It gives the critical path of a real strategy for more threads than the machine has
/// cores. It is for one run, by one OpenMP team at a time, with the _vartime algorithms.
class CountingGroup {
 public:
  struct Point {
    /// In doublings.
    double ready = 0;
    bool infinite = false;
  };

  explicit CountingGroup(double addition_cost = 2) : addition_cost_(addition_cost) {}

  static std::size_t team_size() { return 1; }
  static Point infinity() { return {0, true}; }
  static Point from_affine(const Point& p) { return p; }
  static Point negate(const Point& p) { return p; }

  Point twice(const Point& p) const { return p.infinite ? p : spend(1, p.ready); }
  Point triple(const Point& p) const { return add(twice(p), p); }
  Point add(const Point& p, const Point& q) const {
    const double ready = std::max(p.ready, q.ready);
    return p.infinite || q.infinite ? Point{ready, p.infinite && q.infinite} : spend(addition_cost_, ready);
  }
  Point add_vartime(const Point& p, const Point& q) const { return add(p, q); }

  double critical_path() const { return *std::max_element(clocks_.begin(), clocks_.end()); }

 private:
  Point spend(double cost, double ready) const {
    double& clock = clocks_[static_cast<std::size_t>(omp_get_thread_num())];
    clock = std::max(clock, ready) + cost;
    return {clock, false};
  }

  double addition_cost_;
  /// Each thread touches only its own.
  mutable std::vector<double> clocks_ = std::vector<double>(max_threads);
};

}  // namespace parcurve
