#include "research/method.hpp"

#include <optional>

#include "engine/pipeline/products.hpp"
#include "parcurve/support/text.hpp"
#include "research/plan.hpp"
#include "support/threads.hpp"

namespace parcurve {
namespace detail {
namespace {

bool left_out_or(const std::string& given, std::string_view name) {
  return given.empty() || equal_ignoring_case(given, name);
}

std::string tuned_field(const CurveParameters& curve) { return curve.is_binary() ? "clmul" : "fixed"; }

struct Resolution {
  /// Nothing for the tuned path.
  std::optional<Plan> plan{};
  /// Why that runs in place of the algorithm that was named.
  std::string excuse{};
};

Resolution resolve_method(const CurveParameters& curve, const Options& options) {
  const Method& m = options.method;
  const bool fits_tuned = left_out_or(m.field, tuned_field(curve)) && m.coordinates.empty() &&
                          left_out_or(m.executor, "serial") &&
                          (left_out_or(m.strategy, "sequential") || left_out_or(m.strategy, "per-request"));
  if (fits_tuned && left_out_or(m.algorithm, tuned_name)) return {};
  if (equal_ignoring_case(m.algorithm, tuned_name)) {
    throw std::invalid_argument(
        "the algorithm 'tuned' chooses its own coordinates, and takes only the field " + tuned_field(curve) +
        ", the executor serial, and the strategies sequential and per-request");
  }
  try {
    return {Plan(curve, options)};
  } catch (const std::invalid_argument& fault) {
    // The tuned path is itself a form of this algorithm, and takes every curve.
    if (!fits_tuned || !equal_ignoring_case(m.algorithm, curve.rfc7748 ? "ladder" : "window")) throw;
    const char* where = dynamic_cast<const LeftOutOfBuild*>(&fault) ? " in this build" : " on this curve";
    return {std::nullopt, "only the tuned path runs " + lower_case(m.algorithm) + where};
  }
}

std::size_t tuned_threads(const Options& options) {
  return equal_ignoring_case(options.method.strategy, "sequential") ? 1 : options.threads;
}

std::string lines_of(const Method& m, const std::string& backend, std::size_t threads) {
  return "field: " + m.field + "\ncoordinates: " + m.coordinates + "\nalgorithm: " + m.algorithm +
         "\nexecutor: " + m.executor + "\nstrategy: " + m.strategy + "\nbackend: " + backend +
         "\nthreads: " + std::to_string(threads) + '\n';
}

/// `describe` names the coordinates and the algorithm.
std::string explain_tuned(const Curve& curve, const Options& options,
                          const std::function<void(const EngineFacts&, Method&)>& describe) {
  const EngineSet& engines = CurveAccess::state(curve).engines;
  const bool on_device = options.backend == Backend::gpu;
  const std::string resolved(name_of(on_device ? Backend::gpu : resolve(options.backend)));
  const auto [engine, owner] = on_device ? EngineSet::Chosen{engines.on_device(options.device), Backend::gpu}
                                         : engines.choose(options.backend, Width::lanes);
  const EngineFacts facts = engine.facts();
  Method tuned{
      .field = tuned_field(curve.parameters()),
      .executor = "serial",
      .strategy = options.method.strategy.empty() ? "per-request" : lower_case(options.method.strategy)};
  describe(facts, tuned);
  std::string backend(name_of(owner));
  if (on_device) backend += " (" + std::string(facts.device) + ")";
  if (facts.lanes > 1) backend += " (" + std::to_string(facts.lanes) + " lanes)";
  if (name_of(owner) != resolved)
    backend += " (" + resolved + " has no engine of its own that works on this curve)";
  return lines_of(tuned, backend, available_threads(tuned_threads(options)));
}

}  // namespace

Results run_products(const Curve& curve, BatchJob job, const Options& options) {
  const std::optional<Plan> plan = resolve_method(curve.parameters(), options).plan;
  job.has_own_threads = plan.has_value();
  job.compute = [&plan](Chunk& chunk) {
    if (plan) {
      wiping_stack([&] { plan->multiply(chunk.points[0], chunk.scalars); }, plan->group->stack_bytes);
      chunk.fail_zero_products();
    } else {
      chunk.multiply();
    }
  };
  return run_batch(curve, job,
                   {.format = options.format,
                    .threads = tuned_threads(options),
                    .backend = options.backend,
                    .device = options.device});
}

std::string explain_method(const Curve& curve, const Options& options) {
  const Resolution resolution = resolve_method(curve.parameters(), options);
  if (const auto& plan = resolution.plan) {
    const std::string resolved(name_of(resolve(options.backend)));
    const std::string owner(name_of(plan->kernels));
    const std::string note =
        owner == resolved ? "" : " (" + resolved + " has no kernels of its own for this field)";
    return lines_of(plan->resolved, owner + note, plan->busy_threads);
  }
  return explain_tuned(curve, options, [&](const EngineFacts& facts, Method& m) {
    const std::string& excuse = resolution.excuse;
    m.algorithm = std::string(tuned_name) + " (" + std::string(facts.algorithm) +
                  (excuse.empty() ? "" : "; " + excuse) + ")";
    m.coordinates = facts.coordinates;
    if (facts.affine_from != 0)
      m.coordinates =
          "affine (" + m.coordinates + " below " + std::to_string(facts.affine_from) + " requests a chunk)";
  });
}

std::string explain_sum(const Curve& curve, const Options& options) {
  const Method& m = options.method;
  if (!(m.field + m.coordinates + m.executor + m.strategy).empty() || !left_out_or(m.algorithm, tuned_name))
    throw std::invalid_argument(
        "a sum runs only on the tuned path, so it takes no field, coordinates, algorithm, executor or "
        "strategy");
  return explain_tuned(curve, options, [&](const EngineFacts& facts, Method& parts) {
    if (options.backend == Backend::gpu) {
      parts.coordinates = facts.coordinates;
      parts.algorithm = std::string(tuned_name) + " (" + std::string(facts.algorithm) +
                        "; the products are added in pairs)";
      return;
    }
    parts.coordinates = "affine";
    parts.algorithm = std::string(tuned_name) + (options.public_scalars ? " (buckets" : " (shared windows") +
                      "; a few requests are multiplied apart)";
  });
}

}  // namespace detail

Results Curve::multiply(std::span<const Request> requests, const Options& options) const {
  return run_products(*this, detail::job_of(requests), options);
}

Results Curve::multiply(ByteView scalar, std::span<const ByteView> points, const Options& options) const {
  return run_products(*this, detail::job_of(scalar, points), options);
}

Bytes Curve::multiply(ByteView scalar, ByteView point, const Options& options) const {
  return detail::only_point(multiply(scalar, std::span(&point, 1), options));
}

}  // namespace parcurve
