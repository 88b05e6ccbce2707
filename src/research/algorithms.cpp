// The algorithms that can be chosen at run time. A new one needs only its line here.
#include "parcurve/research/composition.hpp"
#include "research/strategies.hpp"

namespace parcurve::detail {

using research::AnyAlgorithm, research::AnyStrategy;

namespace {

constexpr bool constant = true;
constexpr bool variable = false;
constexpr bool windowed = true;

template <class Call>
constexpr AnyAlgorithm algorithm(std::string_view name, bool constant_time, Call call,
                                 bool takes_width = false) {
  return {name, constant_time, call, call, takes_width};
}

#define CALL(expression)                                \
  [](const AnyGroup& g, const Scalar& k, const auto& p, \
     [[maybe_unused]] const research::AlgorithmSettings& s) { return expression; }

constexpr std::array algorithms{
    algorithm("left-to-right", variable, CALL(left_to_right_vartime(g, k, p))),
    algorithm("right-to-left", variable, CALL(right_to_left_vartime(g, k, p))),
    algorithm("naf", variable, CALL(naf_vartime(g, k, p))),
    algorithm("wnaf", variable, CALL(wnaf_vartime(g, k, p, s.window)), windowed),
    algorithm("ladder", constant, CALL(ladder(g, k, p))),
    algorithm("window", constant, CALL(window(g, k, p, s.order_bits, s.window)), windowed),
    algorithm("double-base", variable, CALL(double_base_vartime(g, k, p))),
    algorithm("parallel-right-to-left", variable, CALL(parallel_right_to_left_vartime(g, k, p, s.threads))),
    algorithm("parallel-naf", variable, CALL(parallel_naf_vartime(g, k, p, s.threads))),
};

}  // namespace

std::span<const AnyAlgorithm> algorithm_catalogue() { return algorithms; }

std::vector<AnyStrategy> strategy_catalogue() {
  std::vector<AnyStrategy> strategies;
  each_strategy([&](std::string_view name, bool constant_time, auto run) {
    strategies.push_back({name, constant_time, run});
  });
  return strategies;
}

AnyStrategy automatic_strategy(bool public_scalars) {
  return {"automatic", !public_scalars, Automatic{public_scalars}};
}

}  // namespace parcurve::detail
