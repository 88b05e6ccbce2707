// One timing of one combination of parts, through Curve::multiply, as `parcurve mul` runs it.
#include <cmath>

#include "parcurve/batch.hpp"
#include "parcurve/research/composition.hpp"
#include "parcurve/threads.hpp"
#include "web/calls.hpp"
#include "web/methods.hpp"
#include "web/stopwatch.hpp"

namespace parcurve::web {
namespace {

/// A batch that would take longer is timed on fewer requests, and the reply says how many.
constexpr double batch_seconds = 1;
/// A batch that takes less is repeated.
constexpr double least_seconds = 0.03;
/// Nothing can interrupt one multiplication.
constexpr double max_product_seconds = 5;

Options options_for(const Curve& curve, const Message& request) {
  return public_where_needed(
      curve, {.threads = request.number("threads", 1, available_threads(0)),
              .method = {request.text("field"), request.text("coordinates"), request.text("algorithm"),
                         request.text("executor"), request.text("strategy")}});
}

/// Estimates a multiplication from a few doublings: for each bit, one of those and an addition at twice the
/// cost.
void refuse_if_too_slow(const Curve& curve, const Options& options) {
  const CurveParameters& c = curve.parameters();
  const Method& m = options.method;
  // Only a field or coordinates that were named can be that slow.
  if ((m.field + m.coordinates).empty() || !curve.has_addition()) return;
  const research::Composition plan(
      c, {.threads = 1, .public_scalars = true, .method = {.field = m.field, .coordinates = m.coordinates}});
  auto point = plan.group->from_affine(plan.generator);
  std::array<double, 3> times{};
  point = plan.group->twice(point);
  for (double& time : times) {
    const Stopwatch watch;
    point = plan.group->twice(point);
    time = watch.seconds();
  }
  const double estimate = std::ranges::min(times) * 3 * static_cast<double>(8 * curve.scalar_size());
  if (estimate > max_product_seconds) {
    throw std::invalid_argument("one multiplication would take about " +
                                std::to_string(std::lround(estimate)) +
                                " seconds, and the page's limit is 5; use a faster field, projective "
                                "coordinates or a smaller curve, or run parcurve mul, which has no limit");
  }
}

RequestBatch random_requests(const Curve& curve, std::size_t count) {
  const ScalarBatch scalars = ScalarBatch::random(curve, count);
  const Results points =
      multiply_generator(ScalarBatch::random(curve, count)).encode({.format = PointFormat::uncompressed});
  RequestBatch requests;
  for (std::size_t i = 0; i < count; ++i) requests.add(scalars.encode(i), points[i].point);
  return requests;
}

/// For one request. The last answer is compared with the portable tuned path's, outside the time.
double seconds_each(const Curve& curve, const Options& options, std::size_t count) {
  const RequestBatch requests = random_requests(curve, count);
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

}  // namespace

Message time_method(const Message& request) {
  const Curve curve = request.curve();
  const std::size_t asked = request.number("requests", 1, max_timed_requests);
  const Options options = options_for(curve, request);
  const std::string explanation = explain_method(curve, options);
  refuse_if_too_slow(curve, options);

  // A larger batch is cheaper for each request, so more of it may fit than a smaller one foretold.
  std::size_t count = std::min(asked, options.threads);
  double each = seconds_each(curve, options, count);
  while (count < asked) {
    const auto fitting = static_cast<std::size_t>(batch_seconds / each);
    if (fitting < std::min(asked, 2 * count)) break;
    count = std::min(asked, fitting);
    each = seconds_each(curve, options, count);
  }
  return {{{"microseconds", 1e6 * each},
           {"requests", count},
           {"constant_time", !options.public_scalars},
           {"scalar_size", curve.scalar_size()},
           {"explanation", explanation}}};
}

}  // namespace parcurve::web
