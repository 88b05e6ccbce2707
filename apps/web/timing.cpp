// One timing of one combination of parts, through Curve::multiply, as `parcurve mul` runs it.
#include <cmath>

#include "common/timing.hpp"
#include "parcurve/research/composition.hpp"
#include "parcurve/threads.hpp"
#include "web/calls.hpp"
#include "web/methods.hpp"

namespace parcurve::web {
namespace {

/// A batch that would take longer is timed on fewer requests, and the reply says how many.
constexpr double batch_seconds = 1;
/// A later round of the same timing is given longer, so that it keeps its count of requests.
constexpr double repeated_batch_seconds = 4;
/// Nothing can interrupt one multiplication.
constexpr double max_product_seconds = 5;

Options options_for(const Curve& curve, const Message& request) {
  return public_where_needed(
      curve,
      {.threads = request.number("threads", 1, available_threads(0)),
       .method = {request.text("field"), request.text("coordinates"), request.text("algorithm"),
                  request.text("executor"), request.text("strategy"),
                  request.fields.contains("window") ? request.number("window", min_window, max_window) : 0}});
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
    const cli::Stopwatch watch;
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

}  // namespace

Message time_method(const Message& request) {
  const Curve curve = request.curve();
  const std::size_t asked = request.number("requests", 1, max_timed_requests);
  const Options options = options_for(curve, request);
  const std::string explanation = explain_method(curve, options);
  refuse_if_too_slow(curve, options);

  const double allowed = request.flag("again") ? repeated_batch_seconds : batch_seconds;
  // A larger batch is cheaper for each request, so more of it may fit than a smaller one foretold.
  std::size_t count = std::min(asked, options.threads);
  double each = cli::seconds_for_each(curve, options, count);
  while (count < asked) {
    const auto fitting = static_cast<std::size_t>(allowed / each);
    if (fitting < std::min(asked, 2 * count)) break;
    count = std::min(asked, fitting);
    each = cli::seconds_for_each(curve, options, count);
  }
  return {{{"microseconds", 1e6 * each},
           {"requests", count},
           {"constant_time", !options.public_scalars},
           {"algorithm", resolve_algorithm(curve, options)},
           {"explanation", explanation}}};
}

}  // namespace parcurve::web
