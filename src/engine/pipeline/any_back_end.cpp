// The calls that can reach a device. They are apart, so that a static program that passes no Options does not
// link the gpu back end.
#include "engine/pipeline/chunks.hpp"
#include "engine/pipeline/pipeline.hpp"

namespace parcurve::detail {

const Engine& EngineSet::on_device(std::optional<std::size_t> device) const {
  require_device_curve(curve_);
  const std::size_t number = device_number(device);
  const std::lock_guard lock(devices_guard_);
  std::unique_ptr<const Engine>& engine = on_devices_[number];
  if (!engine) {
    wiping_stack([] {});
    engine = make_device_engine(curve_, number, *built(Backend::portable, Width::single).engine);
    if (!engine) fail_self_test(Backend::gpu);
  }
  return *engine;
}

void run_chunks(const Curve& curve, const BatchJob& job, const Options& options, const Finish& finish) {
  if (options.backend != Backend::gpu) {
    if (options.device) throw std::invalid_argument("only the gpu back end takes a device");
    return run_chunks_on_cpu(curve, job, options, finish);
  }
  const CurveState& state = CurveAccess::state(curve);
  // Even an empty batch learns whether the device works.
  const Engine& engine = state.engines.on_device(options.device);
  const std::size_t limit = engine.facts().device_chunk;
  for_each_chunk(job.size, {available_threads(options.threads)}, limit, limit / 16,
                 [&](std::size_t first, std::size_t size) {
                   run_chunk(job, {state, engine, first, size}, finish);
                 });
}

Results run_batch(const Curve& curve, const BatchJob& job, const Options& options) {
  return results_of(run_chunks, curve, job, options);
}

PointBlock run_to_points(const Curve& curve, const BatchJob& job, const Options& options) {
  PointBlock all(job.size, CurveAccess::state(curve).codec->words);
  run_chunks(curve, job, options,
             [&](Chunk& chunk) { all.copy(chunk.first, chunk.points.at(0), 0, chunk.size); });
  return all;
}

Results multiply_generator(const Curve& curve, ByteView scalars, const Options& options) {
  const std::size_t size = curve.scalar_size();
  const auto compute = [](Chunk& chunk) {
    chunk.points.push_back(chunk.times_generator(Scalars(chunk.scalars)));
  };
  return run_batch(curve,
                   {.size = scalars.size() / size,
                    .scalars = {records_of(scalars, size)},
                    .compute = compute,
                    .per_product = table_work},
                   options);
}

}  // namespace parcurve::detail
