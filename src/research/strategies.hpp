#pragma once

#include "parcurve/parts.hpp"
#include "parcurve/research/composition.hpp"

namespace parcurve::detail {

/// The strategies that can be chosen at run time, as visit(name, constant_time, strategy). A new one needs
/// only its line here.
template <class Visit>
void each_strategy(Visit visit) {
  visit("sequential", true, Sequential{});
  visit("split", true, Split{});
  visit("paired", true, Paired{});
  visit("precompute", true, Precompute{});
  visit("pipeline", false, PipelineVartime{});
  visit("per-request", true, PerRequest{});
}

/// The algorithms and strategies on AnyGroup. algorithms.cpp lists the first.
std::span<const research::AnyAlgorithm> algorithm_catalogue();
std::vector<research::AnyStrategy> strategy_catalogue();
research::AnyStrategy automatic_strategy(bool public_scalars);

}  // namespace parcurve::detail
