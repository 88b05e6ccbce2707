// Options::method: the one file that chooses between the tuned path and a composition of research parts.
#include "parcurve/method.hpp"

#include "engine/model/form_change.hpp"
#include "engine/pipeline/products.hpp"
#include "engine/pipeline/protocol_method.hpp"
#include "parcurve/support/text.hpp"
#include "parcurve/threads.hpp"
#include "research/seam.hpp"

namespace parcurve {

using namespace detail;

namespace {

constexpr std::string_view tuned_name = "tuned";

bool left_out_or(const std::string& given, std::string_view name) {
  return given.empty() || equal_ignoring_case(given, name);
}

std::string tuned_field(const CurveParameters& curve) { return curve.is_binary() ? "clmul" : "fixed"; }

/// Gives nothing if the method is the tuned path.
std::optional<ChosenParts> parts_for(const CurveParameters& curve, const Options& options) {
  const Method& m = options.method;
  const bool fits_tuned = left_out_or(m.field, tuned_field(curve)) && m.coordinates.empty() &&
                          m.window == 0 && left_out_or(m.executor, "serial") &&
                          (left_out_or(m.strategy, "sequential") || left_out_or(m.strategy, "per-request"));
  // On x alone, the tuned path is the ladder.
  const bool names_the_ladder = equal_ignoring_case(m.algorithm, "ladder") && is_x_only(curve);
  if (fits_tuned && (left_out_or(m.algorithm, tuned_name) || names_the_ladder)) return {};
  if (equal_ignoring_case(m.algorithm, tuned_name)) {
    throw std::invalid_argument(
        "the algorithm 'tuned' chooses its own coordinates and window, and takes only the field " +
        tuned_field(curve) + ", the executor serial, and the strategies sequential and per-request");
  }
  return choose_parts(curve, options);
}

Target target_for(const Curve& curve, const Options& options) {
  Target target(curve, options);
  if (equal_ignoring_case(options.method.strategy, "sequential")) target.threads = 1;
  return target;
}

std::string lines_of(const Method& m, const std::string& backend, std::size_t threads) {
  const std::string width = m.window == 0 ? "" : " (width " + std::to_string(m.window) + ")";
  return "field: " + m.field + "\ncoordinates: " + m.coordinates + "\nalgorithm: " + m.algorithm + width +
         "\nexecutor: " + m.executor + "\nstrategy: " + m.strategy + "\nbackend: " + backend +
         "\nthreads: " + std::to_string(threads) + '\n';
}

/// `describe` names the coordinates and the algorithm.
std::string explain_tuned(const Curve& curve, const Options& options,
                          const std::function<void(const EngineFacts&, Method&)>& describe) {
  const Target target = target_for(curve, options);
  const bool on_device = target.device != nullptr;
  const std::string resolved(name_of(on_device ? options.backend : resolve(target.backend)));
  const auto [engine, owner] = on_device ? EngineSet::Chosen{*target.device, options.backend}
                                         : target.curve.engines.choose(target.backend, Width::lanes);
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
  return lines_of(tuned, backend, available_threads(target.threads));
}

Results run_products(const Curve& curve, BatchJob job, const Options& options) {
  const std::optional<ChosenParts> parts = parts_for(curve.parameters(), options);
  job.has_own_threads = parts.has_value();
  job.compute = [&parts](Chunk& chunk) {
    parts ? parts->multiply(chunk.points[0], chunk.scalars, nullptr) : chunk.multiply();
  };
  return run_batch(target_for(curve, options), job);
}

/// A protocol's scalars are never public, so the refusal of a variable-time method says what it would cost.
std::optional<ChosenParts> protocol_parts(const CurveParameters& curve, const Options& options) try {
  return parts_for(curve, options);
} catch (const std::invalid_argument& fault) {
  if (options.public_scalars) throw;
  Options waived = options;
  waived.public_scalars = true;
  // Any other fault is thrown again here.
  parts_for(curve, waived);
  throw std::invalid_argument(
      std::string(fault.what()) +
      ". A protocol's scalars are never public, but that option still runs it, only for study: timing can "
      "then show the private key or the message");
}

}  // namespace

ProtocolMethod::ProtocolMethod(const Curve& curve, const Options& options)
    : image_(curve.weierstrass()), target_(target_for(image_, options)) {
  // A back end that the machine lacks, or too many threads, are refused before the protocol writes anything.
  resolve(target_.backend);
  if (options.threads != 0) available_threads(options.threads);
  std::optional<ChosenParts> parts = protocol_parts(curve.parameters(), options);
  if (!parts) return;
  std::optional<FormChange> change;
  if (image_.parameters().form != curve.parameters().form) change.emplace(curve.parameters());
  on_parts_ = [parts = std::move(*parts), change = std::move(change)](Chunk& chunk) {
    if (change) {
      for (PointBlock& block : chunk.points) chunk.engine.convert(change->to_own_form, block);
    }
    parts.multiply(chunk.points[0], chunk.scalars, chunk.points.size() > 1 ? &chunk.points[1] : nullptr);
    if (change) chunk.engine.convert(change->to_weierstrass, chunk.points[0]);
  };
}

void ProtocolMethod::multiply(Chunk& chunk) const {
  if (on_parts_) return on_parts_(chunk);
  chunk.multiply();
  if (chunk.points.size() > 1) chunk.engine.add(chunk.points[0], chunk.points[1]);
}

Results ProtocolMethod::times_generator(ByteView scalars, PointFormat format) const {
  if (!on_parts_) return multiply_generator(target_.writing(format), scalars);
  return products({.size = scalars.size() / image_.scalar_size(),
                   .points = {{.decoded = {.block = &target_.curve.decoded_generator, .shared = true}}},
                   .scalars = {records_of(scalars, image_.scalar_size())}},
                  format);
}

Results ProtocolMethod::products(BatchJob job, PointFormat format) const {
  job.has_own_threads = static_cast<bool>(on_parts_);
  job.compute = [this](Chunk& chunk) { multiply(chunk); };
  return run_batch(target_.writing(format), job);
}

Results ProtocolMethod::differences(BatchJob job, PointFormat format) const {
  job.has_own_threads = static_cast<bool>(on_parts_);
  job.compute = [this](Chunk& chunk) {
    chunk.engine.negate(chunk.points[0]);
    multiply(chunk);
  };
  return run_batch(target_.writing(format), job);
}

PartNames method_names() {
  PartNames names = names_of_parts();
  names.algorithms.emplace(names.algorithms.begin(), tuned_name);
  return names;
}

std::string resolve_algorithm(const Curve& curve, const Options& options) {
  const auto parts = parts_for(curve.parameters(), options);
  return parts ? parts->method.algorithm : std::string(tuned_name);
}

std::string explain_method(const Curve& curve, const Options& options) {
  if (const auto parts = parts_for(curve.parameters(), options)) {
    const std::string resolved(name_of(resolve(options.backend)));
    const std::string owner(name_of(parts->kernels));
    const std::string note =
        owner == resolved ? "" : " (" + resolved + " has no kernels of its own for this field)";
    return lines_of(parts->method, owner + note, parts->threads);
  }
  return explain_tuned(curve, options, [&](const EngineFacts& facts, Method& m) {
    m.algorithm = std::string(tuned_name) + " (" + std::string(facts.algorithm) + ")";
    m.coordinates = facts.coordinates;
    if (facts.affine_from != 0 && facts.multiplies_in_affine)
      m.coordinates =
          "affine (" + m.coordinates + " below " + std::to_string(facts.affine_from) + " requests a chunk)";
  });
}

std::string explain_protocol(const Curve& curve, const Options& options) {
  return explain_method(protocol_parts(curve.parameters(), options) ? curve : curve.weierstrass(), options);
}

std::string explain_sum(const Curve& curve, const Options& options) {
  const Method& m = options.method;
  if (!(m.field + m.coordinates + m.executor + m.strategy).empty() || m.window != 0 ||
      !left_out_or(m.algorithm, tuned_name))
    throw std::invalid_argument(
        "a sum runs only on the tuned path, so it takes no field, coordinates, algorithm, window, "
        "executor or strategy");
  return explain_tuned(curve, options, [&](const EngineFacts& facts, Method& parts) {
    if (!facts.device.empty()) {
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

Results multiply(const Curve& curve, const EncodedRequests& requests, const Options& options) {
  return run_products(curve, job_of(requests), options);
}

Results Curve::multiply(std::span<const Request> requests, const Options& options) const {
  return run_products(*this, job_of(requests), options);
}

Results Curve::multiply(ByteView scalar, std::span<const ByteView> points, const Options& options) const {
  return parcurve::multiply(*this, {scalar, points}, options);
}

Bytes Curve::multiply(ByteView scalar, ByteView point, const Options& options) const {
  return only_point(multiply(scalar, std::span(&point, 1), options));
}

}  // namespace parcurve
