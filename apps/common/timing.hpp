#pragma once

#include <chrono>

#include "parcurve/batch.hpp"

/// The measure that `parcurve time` prints and the page charts.
namespace parcurve::cli {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// The seconds that Curve::multiply takes for each of `count` random requests, from bytes to bytes. A short
/// batch is repeated. The last answer is compared with the portable tuned path's, outside the time.
inline double seconds_for_each(const Curve& curve, const Options& options, std::size_t count) {
  constexpr double least_seconds = 0.03;
  const ScalarBatch scalars = ScalarBatch::random(curve, count);
  const Results points =
      multiply_generator(ScalarBatch::random(curve, count)).encode({.format = PointFormat::uncompressed});
  RequestBatch requests;
  for (std::size_t i = 0; i < count; ++i) requests.add(scalars.encode(i), points[i].point);

  Results products;
  std::size_t done = 0;
  const Stopwatch watch;
  for (; done == 0 || watch.seconds() < least_seconds; done += count)
    products = curve.multiply(requests, options);
  const double seconds = watch.seconds();
  const Request& last = requests.begin()[count - 1];
  if (!std::ranges::equal(products[count - 1].point,
                          curve.multiply(last.scalar, last.point, {.backend = Backend::portable})))
    throw std::logic_error("this method and the tuned path gave different answers");
  return seconds / static_cast<double>(done);
}

}  // namespace parcurve::cli
