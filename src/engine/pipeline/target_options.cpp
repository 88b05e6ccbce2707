// The one place where Options can lead to a device. It is a unit of its own, so that a static program that
// passes no Options does not link the GPU back end.
#include "engine/pipeline/target.hpp"
#include "parcurve/backend/wiped_stack.hpp"

namespace parcurve::detail {

const Engine& EngineSet::on_device(std::optional<std::size_t> device) const {
  const std::size_t number = device_for(curve_, device);
  const std::lock_guard lock(devices_guard_);
  std::unique_ptr<const Engine>& engine = on_devices_[number];
  if (!engine) {
    wiping_stack([] {});
    engine = make_device_engine(curve_, number, *built(Backend::portable, Width::single).engine);
  }
  return *engine;
}

Target::Target(const Curve& on, const Options& options)
    : curve(CurveAccess::state(on)),
      format(options.format),
      threads(options.threads),
      backend(cpu_backend(options)) {
  if (options.backend == Backend::gpu) {
    device = &curve.engines.on_device(options.device);
  } else if (options.device) {
    throw std::invalid_argument("only the gpu back end takes a device");
  }
}

}  // namespace parcurve::detail
