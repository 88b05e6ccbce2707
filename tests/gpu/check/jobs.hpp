#pragma once

#include <functional>
#include <string>
#include <vector>

#include "parcurve/curve.hpp"

namespace parcurve::check {

/// One batch call on fixed input.
struct Job {
  std::string name;
  /// Makes the call. What that gives then turns its answers and statuses into bytes, which is not timed.
  std::function<std::function<Bytes()>(const Options&)> run;
};

/// Between them, these use every kernel that the curve has. Some of the input is damaged.
std::vector<Job> jobs_to_compare(const Curve& curve, std::size_t count);
/// The main ones, on good input that is made with these options.
std::vector<Job> jobs_to_time(const Curve& curve, std::size_t count, const Options& making);

}  // namespace parcurve::check
