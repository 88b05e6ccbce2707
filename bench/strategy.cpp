// The family strategy/: many requests, shared among threads in each of the ways of Al-Otaibi's thesis.
#include "parcurve/research/formulas.hpp"
#include "parts.hpp"

namespace parcurve::bench {
namespace {

/// `scalars` is the part of the name that says where the scalars' length comes from.
void add_critical_path(Suite& suite, const std::string& scalars, std::size_t bits,
                       const std::string& strategy, std::size_t requests, std::size_t threads) {
  suite.add({"strategy", scalars, strategy, labelled("r", requests), labelled("u", threads), "counted"}, [=] {
    const double path = research::counted_critical_path(strategy, bits, requests, threads);
    return timed(1, [] { return 0; }, {{"critical_path", path}});
  });
}

void add_strategy(Suite& suite, const Curve& curve, const std::string& strategy, std::size_t requests,
                  std::size_t threads) {
  if (threads > available_threads()) {
    const std::size_t bits = detail::bit_length(curve.parameters().order);
    if (strategy != "automatic") add_critical_path(suite, curve.name(), bits, strategy, requests, threads);
    return;
  }
  const Names name{"strategy", curve.name(), strategy, labelled("r", requests), labelled("u", threads)};
  suite.add(name, [=] {
    const CurveParameters& c = curve.parameters();
    Method method{.field = research::field_names(c)[0]};
    if (strategy != "automatic")
      method = {.field = method.field,
                .algorithm = strategy == "pipeline" ? "" : "left-to-right",
                .strategy = strategy};
    const auto plan = make_plan(c, method, threads);
    const auto scalars = random_scalars(c, requests);
    const auto work = [=, points = std::vector(requests, plan->generator)] {
      return plan->strategy.run({*plan->group, scalars, points, plan->algorithm, threads});
    };
    check_product(*plan, c, scalars.back(), work().back());
    return timed(requests, work);
  });
}

/// The thesis's Tables 5.1 to 5.4 count doublings, so these need no cores.
void add_counted_tables(Suite& suite) {
  for (const std::size_t requests : {8, 16, 32}) {
    for (const std::size_t threads : {2, 4, 8}) {
      for (const char* strategy : {"paired", "per-request"})
        add_critical_path(suite, labelled("m", 160), 160, strategy, requests, threads);
    }
    for (const std::size_t bits : {128, 160, 200, 256}) {
      for (const char* strategy : {"paired", "precompute", "pipeline", "per-request"})
        add_critical_path(suite, labelled("m", bits), bits, strategy, requests, 8);
    }
  }
}

}  // namespace

void add_strategy_family(Suite& suite) {
  if (!suite.custom()) add_counted_tables(suite);
  Names strategies = research::part_names().strategies;
  strategies.emplace_back("automatic");
  for (const Curve& curve : curves_with_parts(
           suite, {"brainpoolP160r1", "brainpoolP192r1", "brainpoolP256r1", "brainpoolP512r1"})) {
    for (const std::size_t requests : suite.requests(suite.full() ? Sizes{4, 8, 16, 32, 64} : Sizes{4, 64})) {
      for (const std::size_t threads : suite.threads({2, 4, 8})) {
        for (const std::string& strategy : strategies)
          add_strategy(suite, curve, strategy, requests, threads);
      }
    }
  }
}

}  // namespace parcurve::bench
