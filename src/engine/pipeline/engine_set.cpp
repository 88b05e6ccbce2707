#include "engine/pipeline/engine_set.hpp"

#include "engine/pipeline/self_test.hpp"
#include "parcurve/backend/wiped_stack.hpp"

namespace parcurve::detail {

void EngineSet::fail_self_test(Backend backend) const {
  throw std::runtime_error("the " + std::string(name_of(backend)) + " back end failed its self-test on " +
                           curve_.name + ": its answers differ from the portable one's");
}

std::unique_ptr<const Engine> EngineSet::make_engine_of(const CurveParameters& curve, Backend backend,
                                                        Width width) {
  return visit_backend(backend, [&](auto which) { return make_engine<which()>(curve, width); });
}

EngineSet::Slot& EngineSet::built(Backend backend, Width width) const {
  Slot& slot = slots_[row_number(backend)][static_cast<std::size_t>(width)];
  std::call_once(slot.built, [&] {
    // An engine outlives this call's secrets, and its padding is whatever the stack and registers held.
    wiping_stack([] {});
    slot.engine = factory_(curve_, backend, width);
  });
  return slot;
}

bool EngineSet::passes(Slot& slot) const {
  std::call_once(slot.tested, [&] {
    slot.passed = passes_self_test(*slot.engine, *built(Backend::portable, Width::single).engine, curve_);
  });
  return slot.passed;
}

EngineSet::Chosen EngineSet::choose(Backend asked, Width width) const {
  const bool automatic = asked == Backend::automatic;
  for (Backend backend = resolve(asked); backend != Backend::portable; backend = row_of(backend).extends) {
    Slot& slot = built(backend, width);
    if (!slot.engine) continue;
    if ((automatic && !row_of(backend).always_self_tested) || passes(slot)) return {*slot.engine, backend};
    if (!automatic) fail_self_test(backend);
  }
  if (width == Width::lanes) return choose(asked, Width::single);
  return {*built(Backend::portable, width).engine, Backend::portable};
}

}  // namespace parcurve::detail
