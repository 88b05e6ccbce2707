#include "backend/gpu/kernels.hpp"

#include "backend/gpu/self_test.hpp"

namespace parcurve::detail::gpu {

ReadyKernel Kernels::operator[](const Recipe& recipe) const {
  // In a forked child, a lock may be held by a thread that is gone.
  device.refuse_forked_child();
  std::unique_lock finding(guard_);
  Slot& slot = slots_[recipe.name()];
  finding.unlock();

  const std::lock_guard lock(slot.guard);
  if (!slot.kernel) {
    slot.kernel = device.kernel(kernel_source(curve, recipe, device.spelling()));
    try {
      if (!kernel_agrees(recipe, user_, trusted, curve)) {
        throw std::runtime_error("the gpu back end failed its self-test on " + curve.name +
                                 ": the answers of its kernel " + recipe.name() + " differ from the CPU's");
      }
    } catch (...) {
      slot.kernel.reset();
      throw;
    }
  }
  return {device, *slot.kernel};
}

}  // namespace parcurve::detail::gpu
