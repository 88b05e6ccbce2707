#pragma once

#include <array>
#include <map>
#include <mutex>

#include "engine/engine.hpp"

namespace parcurve::detail {

/// One curve's engines, each built and tested when first needed. Any number of threads may use it at once.
class EngineSet {
 public:
  using Factory = std::unique_ptr<const Engine>(const CurveParameters&, Backend, Width);
  struct Chosen {
    const Engine& engine;
    /// Whose engine it is.
    Backend backend;
  };

  /// The curve must outlive the set.
  explicit EngineSet(const CurveParameters& curve, Factory* factory = make_engine_of)
      : curve_(curve), factory_(factory) {}

  /// The engine of the back end or, where that has none for the curve, of one that it extends. It is a single
  /// one if none has lanes. An engine that fails its self-test is passed over if the choice is automatic, and
  /// is otherwise a std::runtime_error.
  Chosen choose(Backend asked, Width width) const;
  /// The gpu back end's engine on that device, or on the default one. Any failure is an exception.
  const Engine& on_device(std::optional<std::size_t> device) const;

  /// make_engine<backend>.
  static Factory make_engine_of;

 private:
  struct Slot {
    std::once_flag built;
    std::unique_ptr<const Engine> engine;
    std::once_flag tested;
    bool passed = false;
  };

  Slot& built(Backend backend, Width width) const;
  bool passes(Slot& slot) const;
  [[noreturn]] void fail_self_test(Backend backend) const;

  const CurveParameters& curve_;
  Factory* factory_;
  /// By row, then width.
  mutable std::array<std::array<Slot, 2>, backends.size()> slots_;
  mutable std::mutex devices_guard_;
  mutable std::map<std::size_t, std::unique_ptr<const Engine>> on_devices_;
};

}  // namespace parcurve::detail
