// Stands in for src/backend/gpu in a build with PARCURVE_BUILD_GPU off.
#include "engine/engine.hpp"
#include "parcurve/devices.hpp"

namespace parcurve {

std::vector<Device> devices() { return {}; }

std::vector<std::string> device_problems() {
  return {"this build leaves out the gpu back end (PARCURVE_BUILD_GPU)"};
}

std::size_t detail::device_for(const CurveParameters& /*curve*/, std::optional<std::size_t> /*asked*/) {
  throw std::invalid_argument(device_problems()[0]);
}

std::unique_ptr<const detail::Engine> detail::make_device_engine(const CurveParameters& /*curve*/,
                                                                 std::size_t /*device*/,
                                                                 const Engine& /*trusted*/) {
  return nullptr;
}

}  // namespace parcurve
