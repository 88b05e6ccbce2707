// The families scalar/, parallel/ and strategy/: multiplications from parts, without conversions to bytes.
#include <thread>

#include "parcurve/research/formulas.hpp"
#include "parcurve/scalar/fixed_base.hpp"
#include "tallying_group.hpp"

namespace parcurve::bench {
namespace {

std::vector<Scalar> random_scalars(const CurveParameters& curve, std::size_t count) {
  gmp_randclass random(gmp_randinit_lc_2exp_size, 128);
  std::vector<Scalar> scalars(count);
  for (Scalar& k : scalars) k = Scalar(random.get_z_range(curve.order), detail::bit_length(curve.order));
  return scalars;
}

void check_product(const research::Composition& plan, const CurveParameters& curve, const Scalar& k,
                   const AnyGroup::Point& product) {
  const auto plain = plainest_plan(curve);
  const auto expected = plain->algorithm(*plain->group, k, plain->generator);
  check(coordinates_of(*plan.group, curve, product) == coordinates_of(*plain->group, curve, expected));
}

void add_one(Suite& suite, const Curve& curve, const Method& method, std::size_t threads = 1) {
  Names name{"scalar", curve.name(), method.field, method.coordinates, method.algorithm};
  if (!method.executor.empty()) {
    name[0] = "parallel";
    name.insert(name.end(), {method.executor, labelled("u", threads)});
  }
  suite.add(name, [=] {
    const CurveParameters& c = curve.parameters();
    const auto plan = make_plan(c, method, threads);
    const Scalar k = random_scalars(c, 1)[0];
    const auto work = [plan, k, p = plan->generator] { return plan->algorithm(*plan->group, k, p); };
    check_product(*plan, c, k, work());
    const TallyingGroup tally;
    research::AnyAlgorithm serial = plan->algorithm;
    serial.settings.threads = 1;
    serial(tally, k, AnyGroup::Affine());
    return timed(1, work, tally.counters());
  });
}

/// The tables are timed apart from the multiplications that use them.
void add_fixed_base(Suite& suite, const Curve& curve, const Method& method) {
  for (const bool building : {false, true}) {
    suite.add({"scalar", curve.name(), method.field, method.coordinates,
               building ? "fixed-base-precomputation" : "fixed-base"},
              [=] {
                const CurveParameters& c = curve.parameters();
                const auto plan = make_plan(c, method, 1);
                const Scalar k = random_scalars(c, 1)[0];
                const auto build = [plan, k, p = plan->generator] {
                  return std::make_shared<const FixedBase<AnyGroup>>(*plan->group, p, k.width(),
                                                                     plan->algorithm.settings.order_bits);
                };
                const auto work = [plan, k, tables = build()] { return tables->multiply(k); };
                check_product(*plan, c, k, work());
                return building ? timed(1, build) : timed(1, work);
              });
  }
}

void add_strategy(Suite& suite, const Curve& curve, const std::string& strategy, std::size_t requests,
                  std::size_t threads) {
  Names name{"strategy", curve.name(), strategy, labelled("r", requests), labelled("u", threads)};
  if (threads > std::thread::hardware_concurrency()) {
    if (strategy == "automatic") return;
    name.emplace_back("counted");
    return suite.add(name, [=] {
      const double path = research::counted_critical_path(
          strategy, detail::bit_length(curve.parameters().order), requests, threads);
      return timed(1, [] { return 0; }, {{"critical_path", path}});
    });
  }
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

/// A parallel method beside the serial one that it is compared with.
void add_pair(Suite& suite, const Curve& curve, Method serial, const std::string& algorithm,
              const std::string& executor) {
  serial.executor = "serial";
  add_one(suite, curve, serial);
  for (const std::size_t threads : executor == "lanes" ? Sizes{1} : suite.threads({2})) {
    add_one(suite, curve, {serial.field, serial.coordinates, algorithm, executor}, threads);
  }
}

void add_parallel(Suite& suite, const Curve& curve) {
  const CurveParameters& c = curve.parameters();
  const std::string field = research::field_names(c)[0];
  const std::string coordinates = c.is_binary()         ? "lopez-dahab"
                                  : c.form == "edwards" ? "extended"
                                                        : "homogeneous";
  add_pair(suite, curve, {field, coordinates, "right-to-left"}, "parallel-right-to-left", "serial");
  add_pair(suite, curve, {field, coordinates, "naf"}, "parallel-naf", "serial");
  if (!research::field_names(c, true).empty())
    add_pair(suite, curve, {field, coordinates, "window"}, "window", "lanes");
  if (suite.custom()) add_pair(suite, curve, {field, coordinates, "naf"}, "naf", "tasks");
}

void add_experiments(Suite& suite) {
  for (const char* algorithm : {"ladder", "naf", "left-to-right"}) {
    for (const char* coordinates : {"homogeneous", "lopez-dahab", "jacobian"}) {
      for (const char* field : {"fixed", "digits"})
        add_pair(suite, Curve::named("dik256"), {field, coordinates, algorithm}, algorithm, "tasks");
    }
  }
  if (suite.full())
    add_pair(suite, Curve::named("brainpoolP512r1"), {"digits", "homogeneous", "naf"}, "naf", "tasks");
  for (const char* field : {"clmul", "comb-left", "shift-add"}) {
    add_pair(suite, Curve::named("sect163r2"), {field, "lopez-dahab", "left-to-right"}, "left-to-right",
             "tasks");
  }
  for (const char* field : {"digits", "bits", "gmp"}) {
    for (const char* coordinates : {"affine", "jacobian"})
      add_one(suite, Curve::named("secp192r1"), {field, coordinates, "left-to-right"});
  }
}

}  // namespace

void add_scalar_families(Suite& suite) {
  const auto with_parts = [&](const Names& defaults) {
    auto curves = suite.curves(defaults);
    std::erase_if(curves, [](const Curve& curve) { return !has_parts(curve); });
    return curves;
  };
  for (const Curve& curve :
       with_parts(suite.full() ? Names{"dik256", "secp256r1", "curve25519", "edwards25519", "sect283k1"}
                               : Names{"dik256"})) {
    const std::string field = research::field_names(curve.parameters())[0];
    for (const std::string& coordinates : research::coordinate_names(curve.parameters())) {
      for (const std::string& algorithm : research::part_names().algorithms) {
        if (!algorithm.starts_with("parallel")) add_one(suite, curve, {field, coordinates, algorithm});
      }
      if (coordinates == "homogeneous") add_fixed_base(suite, curve, {field, coordinates});
    }
  }

  if (!suite.custom()) add_experiments(suite);
  for (const Curve& curve : with_parts({"brainpoolP256r1", "brainpoolP512r1", "bench1024w", "bench2048w",
                                        "curve25519", "bench512m", "bench1024m", "bench2048m"})) {
    add_parallel(suite, curve);
  }

  Names strategies = research::part_names().strategies;
  strategies.emplace_back("automatic");
  for (const Curve& curve :
       with_parts({"brainpoolP160r1", "brainpoolP192r1", "brainpoolP256r1", "brainpoolP512r1"})) {
    for (const std::size_t requests : suite.requests(suite.full() ? Sizes{4, 8, 16, 32, 64} : Sizes{4, 64})) {
      for (const std::size_t threads : suite.threads({2, 4, 8})) {
        for (const std::string& strategy : strategies)
          add_strategy(suite, curve, strategy, requests, threads);
      }
    }
  }
}

}  // namespace parcurve::bench
